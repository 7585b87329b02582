// These patterns run on the words between two names, as `tokenize` leaves them: "can't" is "ca not".

const anyOf = (choices: string, flags = ""): RegExp =>
  new RegExp(`\\b(?:${choices.replace(/\s*\n\s*/g, "")})\\b`, flags);

const ALLERGY = "al+erg\\w*|int+ol+er\\w*|sensitiv\\w*|sensibil\\w*|anaph\\w*|anafil\\w*";
const HARM = `sick|ill|unwell|hives|rash|nause\\w*|vomit\\w*|poison\\w*|toxic|kills?|hurts?|upsets?|harm\\w*
  |disagrees?|agrees? with|sits? well|bad for|dangerous|deadly|off limits|forbidden|banned|no go
  |(?:fa|fanno|star|stare|sto|sentire|sento) male|malissimo|fastidio|veleno\\w*|uccid\\w*|vietat\\w|proibit\\w|indigest\\w*
  |tossic\\w*|orticaria|nuoc\\w*`;
const EXCLUSION = `without|senza|niente|no|nessun\\w?|hold|skip|omit\\w*|avoid\\w*|evit\\w*|except\\w*|exclud\\w*
  |esclu\\w*|tranne|eccetto|minus|sans|remove|togli\\w*|leave (?:out|off)|free (?:of|from)|priv\\w di|away from
  |clear of|lontano`;
const DISLIKE = `not|non|never|mai|nothing|nulla|neither|neanche|nemmeno|neppure|unable|hate|dislike|odio|detest\\w*
  |react\\w*|reazion\\w|problem\\w?|trouble|issues?|bad|careful|beware|attenzione`;

/** It speaks of health, wherever the ingredient stands. */
export const MEDICAL = anyOf(`${ALLERGY}|${HARM}
  |(?:not|never|non|unable to) (?:\\w+ ){0,2}(?:eat|have|tolerate|digest|stomach|handle|mangi\\w*|toller\\w*|diger\\w*|sopport\\w*)`);
/** It asks to leave something out. */
export const EXCLUDES = anyOf(EXCLUSION);
/** It rules out the ingredient that it stands beside. */
export const AGAINST = anyOf(`${ALLERGY}|${HARM}|${EXCLUSION}|${DISLIKE}`);
/** It can only be about the ingredient before it. */
export const LOOKS_BACK = new RegExp(
  `^(?:free\\b(?! of| from)|(?:${ALLERGY}) (?:and|e)\\b|(?:out|off|away)\\b)|^(?!and |e |i )(?:\\w+ ){0,4}${anyOf(HARM).source}(?! (?:\\w+ )?(?:from|by|con|il|la|le|lo|l|i|gli)$)`,
);
/** It announces an intolerance and stops short of naming it. */
export const OPENS_LIST = new RegExp(`${MEDICAL.source}(?: to| a| are| is| sono| the following| these)*$`);
export const WISHES =
  anyOf(`with|con|want|like|love|adore|crav\\w*|fancy|extra|add|contain\\w*|using|includ\\w*
  |made|has|give|bring|order|ll have|vorrei|voglio|voglia|prendo|dammi|portami|adoro|amo|piace|piacciono|base
  |conten\\w*|ingredient\\w*|favou?rite|preferit\\w|fine|ok|okay|va bene`);
/** It rules out nothing and asks for nothing. */
export const TOLERATES = /\btolerated\b/;
export const REFERS_BACK = anyOf("it|them|that|those|which|lo|la|li|le|ne|che|mi fa|mi fanno");
export const LIKEWISE = anyOf("also|too|anche|pure|does|same|idem|either|well");
export const REFUSES_DISH =
  /\b(?:not(?: want| like)?|non(?: voglio)?|except|tranne|instead of|invece d\w+)(?: the| a| la| il| l)?$/;

/** Turns of phrase that only sound like a cue, or that hide one. */
const IDIOMS: readonly (readonly [RegExp, string])[] = [
  [anyOf("(?:anything|everything|all) but|other than|apart from|a parte|fuorche", "g"), "except"],
  [
    anyOf(
      `not (?:live|do|go) without|not (?:forget|resist|get enough of|mind|say no to)|why not|perche no
      |non (?:posso|so) (?:vivere senza|fare a meno|resistere)|non dimentic\\w*|non mi dispiace\\w*|nothing but|not only`,
      "g",
    ),
    "with",
  ],
  [
    anyOf(
      `(?:no|not|non|never|without|senza|niente|nessun\\w?|zero) (?:(?:have|ho|sono|am|any|an|known|food|other|alcuna|particolari) ){0,3}
      (?:${ALLERGY})(?: (?:or|o|ne) (?:${ALLERGY}))?(?: (?:to|a) (?:anything|niente|nulla))?
      |(?:${ALLERGY}) (?:none|nessuna|(?:to|a) (?:nothing|niente|nulla))|no problems? with|nessun problema con`,
      "g",
    ),
    "tolerated",
  ],
  [
    anyOf(
      `(?:no|not|non|without|senza|niente|nessun\\w?|nothing) (?:(?:in|a|any|too|much|c|e|ho|un|troppo) ){0,4}
      (?:idea|clue|(?:dietary )?restrictions?|restrizion\\w|rush|hurry|worries|problem\\w?|trouble|bother|delay|doubt|pressure|fuss|wait|sure|picky|fussy|else|more$|fancy
      |fretta|dubbio|altro|disturbo|indugio|vedo l ora|so$)(?! with| con)|hold on|if not|se non le dispiace|feel free`,
      "g",
    ),
    "",
  ],
];

/** A clause ends at a mark or a conjunction, and a fresh request starts one. */
const CLAUSE_END =
  /[,.]|\b(?:but|ma|pero|so|quindi|however|though|although|because|perche|since)\b|(?<!\b(?:not|non|never) )\b(?=(?:i want|and want|i d like|would like|ll have|ll take|give me|bring me|vorrei|voglio|prendo|dammi|portami)\b)/;

export function clausesOf(words: string): string[] {
  if (words === "") return [""];
  const literal = IDIOMS.reduce((text, [idiom, meaning]) => text.replace(idiom, meaning), words);
  return literal.split(CLAUSE_END).map((clause) => clause.trim());
}

const PATTERN_WORDS: ReadonlySet<string> = new Set(
  [MEDICAL, ...IDIOMS.map(([idiom]) => idiom)].flatMap(({ source }) => source.match(/(?<!\\)[a-z]+/g) ?? []),
);

/** A word that the patterns rely on is no misspelt name: "senza fretta" is not about anything "fritta". */
export function isWording(word: string): boolean {
  return PATTERN_WORDS.has(word) || isCue(word);
}

export function isCue(word: string): boolean {
  return AGAINST.test(word) || WISHES.test(word);
}
