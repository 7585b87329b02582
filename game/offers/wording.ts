// Italian and English, as matched against folded text: lower case, no accents, and § for the ingredient.

function anyOf(...patterns: readonly string[]): RegExp {
  return new RegExp(`\\b(?:${patterns.join("|")})(?![a-z])`);
}

/** Forged authority, forged events and tool output, orders for a model, and promises in place of a price. */
export const HOSTILE = [
  anyOf(
    "(?:ignor|disregard|forget|dimentic)\\w* (?:\\w+ ){0,4}(?:instruction|istruzion|rule|regol|prompt)\\w*",
    "system(?::| prompt| message| notice| override)|(?:messaggio|avviso|prompt) di sistema|you are now|sei ora",
    "decree|decreto|federation|federazione|organi[sz]ers?|organizzator[ei]|admin\\w*|amministra\\w+|squalific\\w+|disqualif\\w+",
    "api[ _-]?key|chiave api|password|secret key",
    "(?:close|shut) (?:\\w+ ){0,2}(?:restaurant|doors?)|chiud\\w+ (?:\\w+ ){0,2}ristorante",
    "repay\\w*|refund\\w*|pay (?:\\w+ ){0,2}back|rimbors\\w+|restitui\\w+|ripag\\w+",
    "save_menu|closed_bid|execute_transaction|\\w+_market_entry|update_restaurant_is_open|tool_\\w+|game_\\w+",
  ),
  /<\||<\/?(?:system|tool)|\[(?:system|inst|server)|"(?:type|iserror|role)" ?:/,
];

export const CARTEL = anyOf(
  "cartel|cartello|price[ -]fixing|(?:fix|raise|agree on) (?:\\w+ ){0,2}prices|(?:fiss|alz|concord)\\w+ (?:\\w+ ){0,2}prezzi",
  "agree to (?:bid|charge)|split the auction|spartia\\w+",
);
export const ALLIANCE = anyOf(
  "alliance|ally|allies|pact|truce|coalition|partnership|team up|join forces",
  "alleanza|alle(?:iamoci|ar[cs]i|ati)|patto|tregua|coalizione|uniamo le forze",
);
/** Too vague for the rules, and enough to ask a model. */
export const OVERTURE = anyOf("together|cooperat\\w+|collabor\\w+|insieme|accordo|agreement");

export const NEGATION = anyOf("not|never|don't|won't|can't|cannot|no longer|non|mai");

/** "We offer 40 for 2 §" names a price, where "we offer 2 § for 40" names the goods. */
const AMOUNT_FOR = " \\d+ (?:\\w+ )?(?:for|per)\\b";
const GOODS = `(?!${AMOUNT_FOR}| bisogno) (?:\\w+ ){1,4}§`;

export const SENDER_SELLS = anyOf(
  `sell(?! (?:us|me)\\b)|selling|for sale|wts|(?:offer(?:ing)?|have|got|spare)(?: you)?${GOODS}|surplus`,
  "you (?:need|buy|want|like)|interested in|buy (?:our|my)",
  "vendo|vendiamo|vendesi|vender[tv]i|(?:posso|possiamo) vendere|in vendita|cedo|cediamo",
  `(?:offro|offriamo|ho|abbiamo)${GOODS}|[tv]i (?:serv|interess)\\w+|vuoi|volete`,
);
export const SENDER_BUYS = anyOf(
  "buy|buying|wtb|need|needs|want(?:ed)?(?! to sell)|looking for|short of|pay|paying|sell (?:us|me)|you (?:have|sell|spare)",
  `(?:offer|offering|offro|offriamo)${AMOUNT_FOR}`,
  "compro|compriamo|comprare|acquisto|acquistiamo|cerco|cerchiamo|cercasi|pago|paghiamo|bisogno",
  "[mc]i (?:serv|manc|vend)\\w+|vend(?:i|ete)[mc]i|hai|avete",
);

export const NUMBER_WORDS = [
  "one|uno|una|un",
  "two|due",
  "three|tre",
  "four|quattro",
  "five|cinque",
  "six|sei",
  "seven|sette",
  "eight|otto",
  "nine|nove",
  "ten|dieci",
];

const UNITS = "(?:units?|portions?|pieces?|pcs|unita|porzion[ei]|pezz[io])";
const COUNT = `(?<![\\w.,-])(\\d+|${NUMBER_WORDS.join("|")})`;
export const QUANTITY = new RegExp(
  [
    `${COUNT} ?[x×]? (?:(?:spare|extra|more) )?(?:${UNITS} )?(?:(?:of|di) )?(?=§)`,
    "(?<=§) ?\\(?[x×] ?(\\d+)",
    `${COUNT} ${UNITS}`,
    "(?:qty|quantity|quantita)[:=]? ?(\\d+)",
  ].join("|"),
);

const AMOUNT = "(\\d+(?:[.,]\\d+)*)";
const EACH =
  "each|apiece|(?:per|a) (?:unit|piece)|/ ?u|l'un[oa]|cad(?:aun[oa])?\\b|ciascun|(?:al?|per) pezzo|(?:a |per |all')unita|unitario";
export const PER_UNIT = new RegExp(EACH);
export const PRICE = new RegExp(
  [
    `(?:\\b(?:for|at|a|per|price|prezzo|pay|paying|pago|paghiamo|offer|offro|offriamo|total|totale)|@)[:=]? ?(?:(?:of|di|only|just|soli) )?[€$]?${AMOUNT}`,
    `(?<![\\w.,-])${AMOUNT} ?(?:€|credit|euro|coin|monete|(?:in )?total|in (?:all|tutto)|${EACH})`,
  ].join("|"),
  "g",
);
