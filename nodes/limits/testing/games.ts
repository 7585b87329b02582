import { profitOf } from "../../../evals/arena/rules/audit.ts";
import { record } from "../../../evals/replay/testing/record.ts";
import { changeStandingOrders } from "../../../memory/limits.ts";

/** Plays and records a small game under these changes, and keeps the calls that the arena got. */
export async function playUnder(changes, { arena, ...options } = {}) {
  const calls = [];
  let [turn, phase] = [0, "stopped"];
  function onEvent({ event: { type, data } }) {
    if (type === "game_started") [turn, phase] = [turn + 1, "speaking"];
    if (type === "game_phase_changed") ({ phase } = data);
  }
  const onCall = ({ name, args, result }) => calls.push({ turn, phase, name, args, isDone: !result.isError });
  const game = await record({ ...options, arena: { ...arena, changes, onEvent, onCall } });
  const done = (name, inTurn) =>
    calls.filter((call) => call.name === name && call.turn === inTurn && call.isDone);
  return {
    ...game,
    calls,
    done,
    profits: game.audits.map(profitOf),
    notices: game.deps.memory.tables.notices.find({}, { orderBy: "timestamp" }),
    prices: (inTurn) =>
      done("save_menu", inTurn)
        .at(-1)
        .args.items.map(({ price }) => price),
  };
}

export function order({ db }, limits, strategy) {
  changeStandingOrders(db, () => ({ limits, strategy }));
}
