/** The choices that the mathematics leaves open, which `opuscoli eval tune` can search. */
export const PARAMETERS = {
  price: { value: 1, min: 0.6, max: 1.4, description: "A factor on the prices that it finds best" },
  stockCaution: {
    value: 1,
    min: 0.4,
    max: 6,
    description: "What running out is taken to cost, as a multiple of the sales lost",
  },
  curiosity: {
    value: 3,
    min: 0,
    max: 10,
    description: "The turns over which a trial of other prices must pay back",
  },
  rivalry: {
    value: 12,
    min: 0,
    max: 50,
    description:
      "How many times more than profit the lead over a level rival counts; 0 plays only for profit",
  },
  openingBid: {
    value: 3,
    min: 1,
    max: 8,
    description: "The bid for the main stock before any auction has been seen",
  },
};

export type Parameters = Readonly<Record<keyof typeof PARAMETERS, number>>;
