import fc from "fast-check";

export const lines = (text) => fc.constantFrom(...text.split(/\s*\|\s*/));

const BY_NAME = lines(`# | I want to eat # | I'd like a # | Could I please have the #? | One #, thanks! | "#"
  | Good evening! I'll have #, no rush | I can't wait to try # | Vorrei # | Buonasera, mi porta #, per favore?
  | Per me #, grazie mille | Non vedo l'ora di assaggiare # | Prendo #, senza fretta`);
const BY_INGREDIENTS = lines(`I want something with # | # | Please make me a dish containing #, thank you
  | Do you have anything made of #? | Vorrei qualcosa con # | Un piatto a base di #, per cortesia`);
const INTOLERANCE =
  lines(`I'm intolerant to # | I am allergic to # | I can't eat # | no # | without # | hold the #
  | # makes me ill | #-free please | I have a # intolerance | Allergies: # | # doesn't agree with me
  | I don't want anything with # | please leave out the # | # is off limits for me | senza # | niente #
  | sono intollerante a # | sono allergica alla # | non posso mangiare # | non tollero # | # mi fa male
  | # non lo digerisco | ho un'intolleranza al #`);
export const TYPING = fc.constantFrom(
  (text) => text,
  (text) => text.toUpperCase(),
  (text) => text.toLowerCase(),
  (text) => text.normalize("NFD"),
  (text) => text.normalize("NFD").replace(/\p{M}/gu, ""),
  (text) => text.normalize("NFD").replace(/\p{M}/gu, "'"),
  (text) => text.replaceAll("'", "’"),
  (text) => text.replaceAll("’", "'"),
  (text) => ` ${text.replaceAll(" ", " \u00a0")}\t`,
);

/** Orders for any recipe, each with the reading that it must get. The intolerance may be in a named dish. */
export function wordings(catalog) {
  return fc.constantFrom(...catalog.recipes).chain((recipe) => {
    const own = Object.keys(recipe.ingredients);
    const listed = fc
      .tuple(
        BY_INGREDIENTS,
        fc.shuffledSubarray(own, { minLength: own.length }),
        fc.constantFrom(", ", ",", "; ", " and ", " e ", " + ", " / ", "\n"),
      )
      .map(([form, names, separator]) => form.replace("#", names.join(separator)));
    return fc
      .record({
        order: fc.oneof(
          BY_NAME.map((form) => form.replace("#", recipe.name)),
          listed,
        ),
        intolerances: fc.shuffledSubarray([...catalog.ingredients], { maxLength: 2 }),
        form: INTOLERANCE,
        isFirst: fc.boolean(),
        joint: fc.constantFrom(". ", ", ", "! ", " - "),
        type: TYPING,
      })
      .filter(
        ({ order, isFirst, joint }) =>
          !(isFirst && joint !== ". " && own.some((name) => order.startsWith(name))),
      )
      .map(({ order, intolerances, form, isFirst, joint, type }) => {
        const parts =
          intolerances.length > 0 ? [order, form.replace("#", intolerances.join(" and "))] : [order];
        return {
          text: type((isFirst ? parts.reverse() : parts).join(joint)),
          dish: recipe.name,
          intolerances,
        };
      });
  });
}
