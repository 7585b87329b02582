/** Words without case or accents, with "," for a pause and "." for a stop. Other marks only part words. */
export function tokenize(text: string): string[] {
  const plain = text
    .replace(/[’‘`´ʼ]/g, "'")
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}]/gu, "")
    .toLowerCase()
    .replace(/n't\b|(?<=\b(?:ca|do|does|wo|is|must|would|should))nt\b|(?<=\bcan)not\b/g, " not")
    .replace(/\bw\/o\b/g, "without")
    // A heading belongs with its list.
    .replace(/:[\s[*•-]+/g, " ")
    .replace(/[;\n()[\]—–|、]| - /g, ",")
    .replace(/[!?。]/g, ".");
  // Some scripts leave no space before a name.
  return plain.match(/[\p{sc=Latin}\p{N}]+|[^\P{L}\p{sc=Latin}]+|[,.]/gu) ?? [];
}

export function isMark(token: string): boolean {
  return token === "," || token === ".";
}

export function wordsOf(text: string): string[] {
  return tokenize(text).filter((token) => !isMark(token));
}

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** What joins the words of a name, or the items of a list. */
export const JOINERS = setOf(`a ad agli ai al all alla alle allo also an anche and any d da dal dall dalla
  degli dei del dell della delle dello di e ed gli i il l la le lo ne nel nell nella nello nor o of oppure or
  plus pure some su sul sull sulla the to un una uno`);

/** What customers say around an order. It is never a misspelt name, nor a short one. */
const PADDING =
  setOf(`about all am anything are as at be bring buonasera buongiorno but ca can che chef ciao con
  cortesia could dammi dish do eat evening favore food for get gentilmente give good grazie has have hello hey
  hi ho in ingredienti ingredients is it just kindly like ll love m ma made mangiare may me mi mille much my no
  non not on order ordinare per piacere piatto plate please porta portami posso prendo qualcosa really s salve
  senza serve so something sono tanto thank thanks that this today tonight vero very voglio vorrei waiter want
  well will with without would you your afraid pero purtroppo sadly scusi sorry though unfortunately`);

export function isFiller(token: string): boolean {
  return isMark(token) || JOINERS.has(token) || PADDING.has(token);
}
