import { type Expected, type Surprise, surprises } from "../../game/expected.ts";
import { restaurantShape } from "../../game/salvage.ts";
import type { Restaurant } from "../../game/wire.ts";
import type { Notify } from "../../memory/notices.ts";
import type { Reading } from "./reading.ts";
import { isPermanent, isUnreadable } from "./request-error.ts";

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

  async function listed({ get }: Reading): Promise<Restaurant[]> {
    try {
      lastSeen = (await get("/restaurants")).list(shape);
      return [...lastSeen];
    } catch (error) {
      if (!isPermanent(error) && !isUnreadable(error)) throw error;
      notify({ kind: "odd_reply", subject: "/restaurants", text: `${error.message}. Rivals may go unseen.` });
      return [];
    }
  }

  const alone = async ({ get }: Reading): Promise<Restaurant> => (await get(ours)).one(shape);

  async function all(reading: Reading): Promise<Restaurant[]> {
    const rows = await reading.lookAgain(
      () => listed(reading),
      (found) => Number(!found.some(isUs)),
    );
    return rows.some(isUs) ? rows : [...rows, await alone(reading)];
  }

  function us(reading: Reading): Promise<Restaurant> {
    return alone(reading).catch(async (error) => {
      const found = isUnreadable(error) && (await listed(reading)).find(isUs);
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
