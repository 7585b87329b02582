const list = (text: string): string[] => text.split("|");

/** The first few hold the real catalog's traps: a plus sign, both apostrophes, and an accent. */
export const INGREDIENTS = [
  ...list(
    "Panna+|Spugnole dell’Abisso|Olio d'Orbita|Ragù di Cometa|Tuberi di Densità|Brina Eterna|Zenzerluce",
  ),
  ...list("Farina|Sale|Filetto|Semi|Sciroppo|Petali|Uova|Brodo|Scaglie|Pepe|Bacche").flatMap((food) =>
    list("di Quasar|di Titano|di Viverna|del Perielio|di Antares").map((origin) => `${food} ${origin}`),
  ),
];

export const COURSES = list(
  "Sonata|Rapsodia|Timballo|Vellutata|Eclissi|Notturno|Mosaico|Tortino|Miraggio|Fuga|Raviolo|Spirale|Carosello|Preludio|Soufflé|Orizzonte",
);
export const STYLES = list(
  "Siderale|Boreale|Orbitale|Lunare|Astrale|Abissale|Zenitale|Solare|Spettrale|Polare|Errante|Radiante",
);
export const PLACES = list(
  "di Andromeda|dell'Alba Doppia|delle Pleiadi|all'Ombra di Giove|del Vuoto|di Cassiopea|dell’Ultima Città|dei Tre Soli|della Via Lattea|d'Oltrecielo",
);
export const SEQUELS = [": Atto Secondo", ", Ieri e Domani", " in Crosta di Luce", ": Fuoco, Gelo e Quiete"];
