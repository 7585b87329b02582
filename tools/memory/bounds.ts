export const MAX_ROWS = 200;
/** Of JSON, in one request or reply. A turn's books with a full menu take about 70,000. */
export const MAX_CHARACTERS = 100_000;

/** What the process that answers an SQL query may take. */
export const [MAX_SECONDS, MAX_MEGABYTES] = [3, 400];
export const MAX_SQL_LENGTH = 10_000;
