export const STARTING_BALANCE = 1000;
export const STARTING_REPUTATION = 100;
/** Paid to everyone as a turn starts. Profit leaves it out. */
export const TURN_GRANT = 1000;
export const LISTING_FEE = 2;
export const MAX_PRICE = 1000;
export const MAX_MESSAGE_LENGTH = 1000;
export const READS_PER_SECOND = 5;
/** `/meals` and `/bid_history` answer for this many turns, the current one included. */
export const TURNS_ON_RECORD = 3;
