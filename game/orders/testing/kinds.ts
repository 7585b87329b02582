import fc from "fast-check";
import { lines, TYPING } from "./wordings.ts";

// {D} is a dish, {L} its ingredients and {P} all but one of them. {W} is one of its own that is wished for,
// and {Z} one of its own that is ruled out. {X} and {Y} are ruled out, and not in the dish.
export const KINDS = {
  "praise is no intolerance": `{D}, I hear the {W} is wonderful | {D}, don't skimp on the {W} | {D}, more {W} please
    | {D}, I'd kill for {W} | {D}, non ho mai assaggiato {W} | {D}, {W} ben cotto | {D}. {W} doesn't bother me
    | Something with {L}, and especially {W} | {D}. I used to be allergic to {W}`,
  "a polite negative is no intolerance": `Do you not have anything with {L}? | Non avreste qualcosa con {L}?
    | Don't keep me waiting: {L} | Nothing beats {L} | No allergies, {L} please | {D}. Allergies? None.`,
  "a contrast parts a wish from an intolerance": `{D}. I'm allergic to {X}, {W} is fine | {D}. I'm allergic to {X}, not {W}
    | {D}. I tolerate {W} but not {X} | Yes to {L}, no to {X} | I'm intolerant to {X}, {P} would be lovely`,
  "the warning may stand a clause away": `{D}. Does it contain {X}? I'm allergic. | {D}. Allergies? Yes, {X}
    | {D}. Adoro {Z} ma purtroppo sono intollerante | {D}. I'd love {Z} if only I could digest it
    | {D}. I'm allergic to {X}. And to {Y}. | {D}, sono intollerante sia a {X} che a {Y}`,
  "an intolerance is read in other words": `{D} unless it contains {Z} | {D}, devo stare alla larga da {Z}
    | {D}. I have to give up {Z} | {D}. {Z} has to stay out | {D}. {Z} wrecks my gut | {L} instead of {X}
    | {D}. Even a little {Z} wrecks my gut | {D}. I'm allergic to {X} or maybe {Y}`,
  "no mark need part the intolerance from a list": `I have a severe {X} allergy something with {L} | Allergic to {X} {L}
    | {L} {X} makes me sick | il {X} non lo posso mangiare qualcosa con {L} | I have allergies, {L}, no {X}
    | {X} triggers my allergies serve me the one prepared with {L} | {X} è da escludere one order of {D}`,
  "a partial order keeps its intolerance": `Anything with {P} {X} makes me sick | Anything with {P}, {X} is not an option
    | {P}; {X} is forbidden | Something with {P}. My body rejects {X} | Something with {P}. {X} wrecks my gut
    | Something with {P}, {X} is my enemy`,
};

const listOf = (names) => `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;

/** Orders of one kind for any recipe, each with the intolerances that it states. */
export function ofKind(kind, catalog) {
  return fc.constantFrom(...catalog.recipes).chain(({ name, ingredients }) => {
    const own = Object.keys(ingredients);
    const others = catalog.ingredients.filter((ingredient) => !own.includes(ingredient));
    const shuffled = (names) => fc.shuffledSubarray(names, { minLength: names.length });
    return fc
      .tuple(lines(KINDS[kind]), shuffled(own), shuffled(others), TYPING)
      .map(([form, list, [X, Y], type]) => {
        const slots = { D: name, L: listOf(list), P: listOf(list.slice(1)), W: list[0], Z: list[1], X, Y };
        return {
          text: type(form.replace(/\{(\w)\}/g, (_, slot) => slots[slot])),
          dish: name,
          intolerances: [..."XYZ"].filter((slot) => form.includes(`{${slot}}`)).map((slot) => slots[slot]),
          isPartial: form.includes("{P}"),
        };
      });
  });
}
