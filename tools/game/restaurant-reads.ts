import { type Expected, type Surprise, surprises } from "../../game/expected.ts";
import { restaurantShape } from "../../game/salvage.ts";
import type { Restaurant } from "../../game/wire.ts";
import type { Notify } from "../../memory/notices.ts";
import type { Reading } from "./reading.ts";
import type { JsonReply } from "./replies.ts";
import { isPermanent, isUnreadable, RequestError } from "./request-error.ts";

/** In a row. Fewer are passing faults, and worth another try at the same endpoint. */
const MOST_FAILURES = 3;
const ALL = "/restaurants";

export interface RestaurantReads {
  us(reading: Reading): Promise<Restaurant>;
  /** Our own restaurant is always among them. */
  all(reading: Reading): Promise<Restaurant[]>;
}

/**
 * No turn can be played without our own restaurant. So each of the two endpoints that show it stands in for the
 * other, and a reading that has lost something is believed only when further looks bear it out.
 */
export function createRestaurantReads(
  ourId: number,
  expected: () => Expected | undefined,
  notify: Notify,
): RestaurantReads {
  const ours = `/restaurant/${ourId}`;
  const isUs = ({ id }: Restaurant): boolean => id === ourId;
  let lastSeen: readonly Restaurant[] = [];
  let believed: string[] = [];
  const shape = restaurantShape((id) => ({
    ...lastSeen.find((each) => each.id === id),
    ...(id === ourId && expected()),
  }));

  const failures = new Map<string, number>();

  async function get(reading: Reading, path: string): Promise<JsonReply> {
    const reply = await reading.get(path).catch((error) => {
      if (error instanceof RequestError && ![401, 429].includes(error.status ?? 0))
        failures.set(path, (failures.get(path) ?? 0) + 1);
      throw error;
    });
    failures.delete(path);
    return reply;
  }
  const isBroken = (path: string, error: unknown): error is RequestError =>
    isUnreadable(error) || (error instanceof RequestError && (failures.get(path) ?? 0) >= MOST_FAILURES);

  async function listed(reading: Reading): Promise<Restaurant[]> {
    lastSeen = (await get(reading, ALL)).list(shape);
    return [...lastSeen];
  }
  const alone = async (reading: Reading): Promise<Restaurant> => (await get(reading, ours)).one(shape);

  async function all(reading: Reading): Promise<Restaurant[]> {
    const rows = await reading
      .lookAgain(
        () => listed(reading),
        (found) => Number(!found.some(isUs)),
      )
      .catch(async (error) => {
        if (!isPermanent(error) && !isBroken(ALL, error)) throw error;
        const found = await alone(reading);
        notify({ kind: "odd_reply", subject: ALL, text: `${error.message}. Rivals may go unseen.` });
        return [found];
      });
    return rows.some(isUs) ? rows : [...rows, await alone(reading)];
  }

  function us(reading: Reading): Promise<Restaurant> {
    return alone(reading).catch(async (error) => {
      const found = isBroken(ours, error) && (await listed(reading).catch(() => [])).find(isUs);
      if (!found) throw error;
      notify({ kind: "odd_reply", subject: ours, text: `${error.message}. /restaurants stands in for it.` });
      return found;
    });
  }

  async function confirmed<Answer extends Restaurant | Restaurant[]>(
    reading: Reading,
    ask: (reading: Reading) => Promise<Answer>,
  ): Promise<Answer> {
    function surprisesIn(answer: Restaurant | Restaurant[]): Surprise[] {
      const [shown, usual] = [[answer].flat().find(isUs), expected()];
      return shown && usual ? surprises(shown, usual) : [];
    }
    const looksFor = (answer: Answer): number =>
      Math.max(
        0,
        ...surprisesIn(answer).flatMap(({ what, looks }) => (believed.includes(what) ? [] : looks)),
      );
    const answer = await reading.lookAgain(() => ask(reading), looksFor);
    believed = surprisesIn(answer).map(({ what }) => what);
    return answer;
  }

  return { us: (reading) => confirmed(reading, us), all: (reading) => confirmed(reading, all) };
}
