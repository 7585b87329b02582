// These patterns run on the words between two names, as `tokenize` leaves them: "can't" is "ca not".

const anyOf = (choices: string, flags = ""): RegExp =>
  new RegExp(`\\b(?:${choices.replace(/\s*\n\s*/g, "")})\\b`, flags);

const ALLERGY = "al+erg\\w*|int+ol+er\\w*|sensitiv\\w*|sensibil\\w*|restri[cz]\\w*|anaph\\w*|anafil\\w*";
const HARM = `sick|ill|unwell|hives|rash|nause\\w*|vomit\\w*|poison\\w*|toxic|kills?|hurts?|upsets?|harm\\w*
  |disagrees?|agrees? with|sits? well|bad for|dangerous|deadly|off limits|forbidden|banned|no go
  |(?:fa|fanno|star|stare|sto|sentire|sento) male|malissimo|fastidio|veleno\\w*|uccid\\w*|vietat\\w|proibit\\w|indigest\\w*
  |tossic\\w*|orticaria|nuoc\\w*|hospital|ospedale|swells?|gonfi\\w*|itch\\w*|prurito|cramps?|crampi|migraines?
  |(?:head|stomach ?|tummy ?)aches?|mal di \\w+|reflux|reflusso|heartburn|bloat\\w*|disturbi|sullo stomaco|lethal|fatal|letale|taboo|tabu`;
const EXCLUSION = `without|senza|niente|no|nessun\\w?|hold|skip|omit\\w*|avoid\\w*|evit\\w*|except\\w*|exclud\\w*
  |esclu\\w*|tranne|eccetto|minus|sans|ohne|kein\\w*|remove|togli\\w*|leave (?:out|off)|free (?:of|from)|priv\\w di|away from
  |clear of|lontano|alla larga|unless|a meno che|instead of|invece d\\w+|al posto d\\w+|rather than|zero|salvo
  |lacks?|lacking|devoid|spare me|lasci\\w+ fuori|(?:take|keep|cut) out|via (?:il|la|le|lo|l|i|gli)
  |(?:give|gave|given|giving) up|stays? (?:out|off|away)|elimin\\w+|rinunciare|tolt[oaie]|reject\\w*`;
const DISLIKE = `not|non|never|mai|nothing|nulla|neither|neanche|nemmeno|neppure|unable|hate|dislike|odio|detest\\w*
  |react\\w*|reazion\\w|problem\\w?|trouble|issues?|bad|careful|beware|if only|attenzione|occhio|watch out`;
const APPROVAL = "fine|ok|okay|alright|welcome|va(?:nno)? ben\\w+";
const PRAISE = `great|wonderful|delicious|lovely|amazing|excellent|fantastic|superb|divine|tasty|yummy|best|perfect|famous
  |recommend\\w*|enjoy\\w*|loved|liked|fond|fan|lover|makes me happy|plenty|lots|loads|double|generous|heavy on|go for|mood for|crazy about
  |buon[aoie]|buonissim\\w|ottim\\w|squisit\\w|delizi\\w+|fantastic\\w|meravigli\\w+|consigli\\w+|abbond\\w+|doppi[ao]
  |aggiung\\w+|pazz[oa]|matt[oa]|ghiott[oa]|golos[oa]|passione|gradi\\w+|desider\\w+`;
const SERVING = `more|glass|cup|bowl|slice|piece|touch|hint|pinch|dash|bit|little|po|pizzico|tocco|side|maybe|perhaps|possibly|ideally|especially|magari|forse
  |soprattutto|fresh|fresc\\w+|well done|rare|crispy|cott[oaie]|even|perfino|accompan\\w+|accompagn\\w+|served|topped|paired|reminds?|ricorda|(?:came|here) for|apposta|tolerate|tollero`;

/** It speaks of health, wherever the ingredient stands. */
export const MEDICAL = anyOf(`${ALLERGY}|${HARM}
  |(?:not|never|non|unable to|if only|wish) (?:\\w+ ){0,2}(?:eat|have|tolerate|digest|stomach|handle|mangi\\w*|toller\\w*|diger\\w*|sopport\\w*)`);
/** It names an allergy as such. */
export const ALLERGIC = anyOf(ALLERGY);
/** It is a matter of taste or of this one meal. */
export const PASSING =
  anyOf(`(?:not|non) (?:\\w+ )?(?:like|fancy|feel like|a fan|keen|piac\\w+|va|voglia)|mood|dislike|hate|odio
  |tired of|stuf[oa]|today|tonight|this time|oggi|stasera|stavolta|questa volta`);
/** It asks to leave something out. */
export const EXCLUDES = anyOf(EXCLUSION);
/** It rules out the ingredient that it stands beside. */
export const AGAINST = anyOf(`${ALLERGY}|${HARM}|${EXCLUSION}|${DISLIKE}`);
/** It can only be about the ingredient before it. */
export const LOOKS_BACK = new RegExp(
  [
    `^(?:free\\b(?! of| from)|(?:${ALLERGY}) (?:and|e)\\b|(?:is |are )?(?:out|off|away)\\b(?! of this)|non (?:lo|la|li|le|l|ne)\\b)`,
    `^(?!and |e |i )(?:\\w+ ){0,4}(?<!\\bha )${anyOf(HARM).source}(?! (?:\\w+ )?(?:from|by|con|il|la|le|lo|l|i|gli)$)`,
    `^(?:is|are|must|should|has to|have to|proprio|va|vanno) (?:be |a )?${AGAINST.source}`,
  ].join("|"),
);
/** After a verdict on one ingredient, it goes on to rule out the next. */
export const EXCLUDES_NEXT = new RegExp(`(?:${EXCLUDES.source}|\\b(?:neither|nor))(?: \\w+){0,2}$`);
/** It announces an intolerance and stops short of naming it. */
export const OPENS_LIST = new RegExp(`${MEDICAL.source}(?: to| a| are| is| sono| the following| these)*$`);
export const WISHES =
  anyOf(`with|con|want|like|love|adore|crav\\w*|fancy|extra|add|contain\\w*|using|includ\\w*
  |made|has(?! to)|featuring|uses|combining|ci siano|give|bring|order|ll have|vorrei|voglio|voglia|prendo|dammi|portami|adoro|amo|piace|piacciono|base
  |conten\\w*|ingredient\\w*|favou?rite|preferit\\w|${APPROVAL}|${PRAISE}|${SERVING}`);
/** These ask for an ingredient only when no more is said of it: not in "even a little X wrecks my gut". */
export const MEASURES = anyOf(SERVING, "g");
/** It lets through the one ingredient before it. */
export const APPROVES = new RegExp(`^(?:(?:is|are|s|however|though|invece) )*${anyOf(APPROVAL).source}`);
/** It asks for the list before it. */
export const REQUESTS =
  /^(?:would be|will do|sounds?|sarebbe(?:ro)?|andrebbe(?:ro)?) (?!bad|fatal|dangerous)/;
/** It carries on from the warning before it: "And to Y". */
export const CONTINUES = /^(?:and|or|e|o|nor|ne) (?:to|a|al\w*|ai|agli)(?: the)?$/;
/** After an allergy, it says what the allergy is not to. */
export const CONTRASTS = /^(?:and |e )?(?:not|non)(?: to| a| al\w*| ai| agli)?(?: the)?$/;
/** The two sides of "I am not X intolerant" and "I have no X allergy". */
export const DENIES = /\b(?:(?:m|am) not|not have(?: a| an| any)?|(?:have|got) no)$/;
export const OPENS_WITH_ALLERGY = new RegExp(`^${ALLERGIC.source}(?! to)`);
/** It rules out nothing and asks for nothing. */
export const TOLERATES = /\btolerated\b/;
export const REFERS_BACK = anyOf("it|them|that|those|which|lo|la|li|le|ne|che|mi fa|mi fanno");
export const LIKEWISE = anyOf("also|too|anche|pure|does|same|idem|either|well");
export const REFUSES_DISH =
  /\b(?:not(?: want| like)?|non(?: voglio)?|except|tranne|instead of|invece d\w+)(?: the| a| la| il| l)?$/;
/** The dish after it is only spoken of, if the text holds an order besides. */
export const ASIDE =
  anyOf(`last (?:time|night|week|visit)|yesterday|usually|normally|was going to|almost ordered|heard (?:about|of)
  |(?:my|our) (?:friend|wife|husband|partner|colleague|neighbou?r)|next table|(?:ultima|altra) volta|ieri|di solito|(?:mio|mia) (?:amic[oa]|moglie|marito)`);
/** The dish after it takes the place of one that was named before. */
export const CORRECTS =
  anyOf(`actually|no wait|on second thoughts?|make (?:that|it)|changed? my mind|d rather|i mean|scratch that
  |anzi|ripensandoci|piuttosto(?! che)`);

/** Turns of phrase that only sound like a cue, or that hide one. */
const IDIOMS: readonly (readonly [RegExp, string])[] = [
  [anyOf("(?:anything|everything|all) but|other than|apart from|a parte|fuorche", "g"), "except"],
  [
    anyOf(
      `not (?:live|do|go) without|not (?:forget|resist|get enough of|mind|say no to|skimp|be (?:shy|stingy)|hold back|skip|omit|leave out|go wrong)
      |why not|perche no|(?:do|would|have) (?:you not|not you)(?: have| got)?|not suppose(?: you have)?
      |non (?:avete|avreste|avrebbe|avresti|lesin\\w+|risparmi\\w+|togli\\w+|rinuncio|resisto)|non (?:\\w+ )?manc\\w+
      |non (?:posso|so) (?:vivere senza|fare a meno|resistere)|non dimentic\\w*|non mi dispiace\\w*|nothing but|not only
      |(?:kill|die|dying) for|nothing (?:beats|like|better than)|(?:non c e )?niente di meglio|never (?:get )?tired?|impazz\\w+
      |(?:never|not) (?:tried|tasted)|non ho mai (?:assaggiato|provato)|not bother me`,
      "g",
    ),
    "with",
  ],
  [
    anyOf(
      `(?:no|not|non|never|without|senza|niente|nessun\\w?|zero) (?:(?:have|ho|sono|am|any|an|known|food|dietary|other|alcuna|particolari) ){0,3}
      (?:${ALLERGY})(?: (?:or|o|ne) (?:${ALLERGY}))?(?: (?:to|a) (?:anything|niente|nulla))?
      |used to be (?:${ALLERGY})|(?:${ALLERGY})(?: [,.])? (?:none|nessuna|n a|(?:to|a) (?:nothing|niente|nulla))|no problems? with|(?:nessun|non ho) problem\\w con`,
      "g",
    ),
    "tolerated",
  ],
  [
    anyOf(
      `(?:no|not|non|without|senza|niente|nessun\\w?|nothing) (?:(?:in|a|any|too|much|c|e|ho|un|troppo) ){0,4}
      (?:idea|clue|rush|hurry|worries|problem\\w?|trouble|bother|delay|doubt|pressure|fuss|wait|sure|picky|fussy|else|more$|fancy
      |need|further ado|offen[cs]e|offesa|fretta|dubbio|altro|disturbo|indugio|vedo l ora|so$)(?! with| con)|hold on|if not|se non le dispiace|feel free`,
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
