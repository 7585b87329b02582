// @ts-check
// An extension: a new event, a new tool, and the node that joins them. Try it with:
//   EXTENSIONS=examples/health-inspection.mjs opuscoli demo

const [FEE, FINE] = [50, 2000];

/** @param {import("opuscoli").Toolkit} toolkit */
export default ({ defineExtension, z }) =>
  defineExtension({
    events: { health_inspection: z.object({ id: z.int(), fee: z.int() }) },
    tools: { pay_inspection: z.object({ inspection_id: z.int() }) },

    nodes: {
      inspector: {
        on: "health_inspection",
        async run({ id, fee }, { callWithRetry, log }) {
          // An inspection can be paid only once, so a retry is safe.
          const { status } = await callWithRetry("pay_inspection", { inspection_id: id });
          log.info({ fee, status }, "met a health inspection");
        },
      },
    },

    // The server's side, for practice games: an inspector calls before service, and fines whoever has not paid by then.
    arena: {
      onPhase({ turn, phase, restaurant, notes, emit }) {
        if (phase === "waiting") emit("health_inspection", { id: turn, fee: FEE });
        if (phase === "serving" && notes.paid !== turn) restaurant.balance -= FINE;
      },
      tools: {
        pay_inspection({ inspection_id }, { turn, restaurant, notes }) {
          if (inspection_id !== turn || notes.paid === turn) return "No such inspection is open";
          restaurant.balance -= FEE;
          notes.paid = turn;
        },
      },
    },
  });
