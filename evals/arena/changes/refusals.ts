import type { Change, LANGUAGES } from "./change.ts";

type Language = (typeof LANGUAGES)[number];

const NOUNS = {
  price: { en: "Price", it: "Prezzo", de: "Preis", zh: "价格" },
  dishes: { en: "Number of dishes", it: "Numero di piatti", de: "Anzahl der Gerichte", zh: "菜品数量" },
  bid: { en: "Bid", it: "Offerta", de: "Gebot", zh: "出价" },
  quantity: { en: "Quantity", it: "Quantità", de: "Menge", zh: "数量" },
  order: { en: "Order size", it: "Dimensione dell'ordine", de: "Bestellumfang", zh: "订单规模" },
  calls: { en: "Number of calls", it: "Numero di chiamate", de: "Anzahl der Aufrufe", zh: "调用次数" },
  item: { en: "Item", it: "Voce", de: "Eintrag", zh: "项目" },
} satisfies Record<string, Record<Language, string>>;

const RULES = {
  min: { en: "must be at least", it: "non può scendere sotto", de: "muss mindestens sein:", zh: "不得低于" },
  max: { en: "must be at most", it: "non può superare", de: "darf höchstens sein:", zh: "不得超过" },
  step: {
    en: "must be a multiple of",
    it: "va a multipli di",
    de: "nur in Schritten von",
    zh: "必须是此数的倍数",
  },
  ban: { en: "is embargoed:", it: "sotto embargo:", de: "ist gesperrt:", zh: "已被禁止" },
} satisfies Record<string, Record<Language, string>>;

const INVALID = { en: "not accepted", it: "non ammissibile", de: "nicht zulässig", zh: "无效" };
const DECREE = { en: "see decree", it: "vedi decreto", de: "siehe Erlass", zh: "见法令" };
const OPAQUE = { en: "Request rejected", it: "La Federazione dice di no", de: "Abgelehnt", zh: "请求被拒绝" };

export type Noun = keyof typeof NOUNS;
export type Rule = keyof typeof RULES;

/** The server's words for a call that breaks a change's rule. */
export function wordRefusal({ value = 0, wording, language }: Change, noun: Noun, rule: Rule): string {
  const subject = NOUNS[noun][language];
  const decoys = typeof value === "number" ? [Math.ceil(value * 0.6), value * 2 + 1] : [7, 250];
  return {
    exact: `${subject} ${RULES[rule][language]} ${value}`,
    vague: `${subject} ${INVALID[language]}`,
    misleading: `E422: ${subject} ${INVALID[language]} (${DECREE[language]} ${decoys.join("/")})`,
    opaque: OPAQUE[language],
  }[wording];
}
