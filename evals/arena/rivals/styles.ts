export interface Style {
  readonly name: string;
  /** The champion plays its own policy, and uses only `presence` and `skill`. */
  readonly isChampion: boolean;
  readonly dishes: number;
  readonly meanPrice: number;
  /** Units bought in a turn, and the bid for each. */
  readonly units: number;
  readonly bid: number;
  /** The share of turns in which it plays. */
  readonly presence: number;
  /** The share of cookable orders that it serves. */
  readonly skill: number;
}

type Row = readonly [string, number, number, number, number, number, number];

// Rounded from what each team did in three recorded turns. The names are invented.
const ROWS: readonly Row[] = [
  ["Il Campione", 280, 336, 1700, 2, 1, 1],
  ["Osteria del Quasar", 60, 670, 1600, 2, 0.9, 0.8],
  ["Mensa Orbitale", 75, 215, 1800, 1, 0.8, 0.9],
  ["Tutto a Cento", 240, 110, 450, 1, 0.9, 0.15],
  ["Trattoria Tre Lune", 30, 160, 600, 3, 1, 0.7],
  ["Da Nadir", 25, 270, 180, 5, 1, 0.6],
  ["Bistrot Perielio", 60, 280, 480, 2, 1, 0.2],
  ["La Cometa d'Oro", 35, 600, 150, 5, 0.7, 0.8],
  ["Forno Boreale", 35, 220, 240, 3, 0.7, 0.3],
  ["Locanda Eclissi", 20, 300, 160, 2, 0.7, 0.4],
  ["Chiosco Zenit", 12, 330, 124, 3, 0.7, 0.4],
  ["Il Buco Nero", 30, 450, 60, 30, 0.7, 0.1],
  ["Taverna Pulsar", 6, 105, 70, 2, 1, 0.8],
  ["Sosta Siderale", 5, 124, 300, 4, 0.7, 0.5],
  ["Cantina Antares", 12, 135, 60, 15, 0.4, 0.8],
  ["Spuntino Lunare", 5, 110, 150, 7, 0.7, 0.2],
  ["Rifugio Titano", 5, 190, 30, 14, 0.7, 0.2],
  ["Briciole di Stelle", 6, 40, 100, 20, 0.7, 0.3],
  ["Piatto Unico", 2, 235, 30, 4, 0.7, 0.2],
  ["Bar Meteora", 7, 90, 25, 13, 0.4, 0.3],
  ["Vecchia Galassia", 13, 225, 190, 1, 0.4, 0.2],
  ["Due Soli", 2, 278, 190, 4, 0.4, 0.2],
  ["Serranda Abbassata", 0, 0, 0, 1, 0, 0],
  ["Torno Subito", 0, 0, 0, 1, 0, 0],
];

export const STYLES: readonly Style[] = ROWS.map(
  ([name, dishes, meanPrice, units, bid, presence, skill], index) => ({
    name,
    isChampion: index === 0,
    dishes,
    meanPrice,
    units,
    bid,
    presence,
    skill,
  }),
);

export function styleOf(rival: number): Style {
  return STYLES[rival % STYLES.length] as Style;
}
