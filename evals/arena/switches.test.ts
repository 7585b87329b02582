import { expect, test } from "vitest";
import { advanceTo } from "./rules/clock.ts";
import { seatOrder } from "./rules/crowd.ts";
import { readBidHistory, readMeals, readRestaurant } from "./rules/reads.ts";
import { Switches } from "./switches.ts";
import { DISH, gameAt, OTHER_DISH, SPICE, stockUp, until } from "./testing/play.ts";
import { DEFAULT_WORLD } from "./world.ts";

/** Service begins, and customer 7 orders these dishes, which go on the stove. */
function service(switches, dishes = [DISH], intolerance = "") {
  const { game, call, seat } = gameAt("serving", { switches });
  stockUp(seat);
  for (const dish of dishes) {
    seatOrder(game, 1, { dish, customer: { id: 7, intolerance } });
    call("prepare_dish", { dish_name: dish });
  }
  const wait = (ms) => advanceTo(game, game.state.now + ms);
  function mealsAfter(ms, reader = 1, id = 1) {
    wait(ms);
    return readMeals(game, reader, 1, id);
  }
  function serve(dish_name) {
    wait(15_000);
    return call("serve_dish", { dish_name, client_id: "7" });
  }
  return { seat, mealsAfter, serve, shown: readRestaurant(game, 1, 1).body };
}

function ordersOfATurn(switches) {
  const { game, call } = gameAt("waiting", { switches });
  call("save_menu", { items: [{ name: DISH, price: 1 }] });
  call("update_restaurant_is_open", { is_open: true });
  until(game, "stopped");
  return game.state.orders;
}

function messagesOfATurn(switches) {
  const { game, call } = gameAt("speaking", { switches, seats: [1], rivals: 2 });
  call("send_message", { recipient_id: 2, text: "Hello" });
  const isFromRival = ({ type, data }) => type.endsWith("message") && data.sender !== "server";
  return until(game, "stopped").filter(isFromRival).length;
}

/** One bid that the seat cannot pay. */
function auction(switches, supply = null) {
  const { game, call } = gameAt("closed_bid", { switches, world: { ...DEFAULT_WORLD, supply } });
  call("closed_bid", { bids: [{ ingredient: SPICE, bid: 1000, quantity: 10 }] });
  const report = until(game, "waiting").find(({ type }) => type === "message").data.payload;
  return { report, status: readBidHistory(game, 1).body[0].status };
}

const statusesOf = ({ body }) => body.map(({ status }) => status);

/** For each switch, what to look at, and what each of its values must show. */
const CASES = {
  mealsLagMs: [(on) => service(on).mealsAfter(500).body.length, [500, 1], [501, 0]],
  patienceMs: [(on) => statusesOf(service(on).mealsAfter(900)), [900, ["cancelled"]], [901, ["pending"]]],
  waitingStatus: [(on) => statusesOf(service(on).mealsAfter(900)), ["new", ["new"]]],
  rivalMeals: [
    (on) => {
      const { status, body } = service(on).mealsAfter(900, 2, 1);
      return [status, body.length, service(on).mealsAfter(900, 1, 2).body.length];
    },
    ["shown", [200, 1, 0]],
    ["refused", [403, undefined, undefined]],
    ["empty", [200, 0, 0]],
    ["own", [200, 0, 1]],
  ],
  cookingPlate: [
    (on) => service(on).shown.kitchen[0]?.status,
    [undefined, "cooking"],
    ["preparing", "preparing"],
    ["hidden", undefined],
    ["ready", "ready"],
  ],
  unfundedBid: [(on) => auction(on).status, [undefined, "INCOMPLETE"], ["CANCELLED", "CANCELLED"]],
  outbidBid: [(on) => auction(on, 0).status, [undefined, "CANCELLED"], ["OUTBID", "OUTBID"]],
  auctionReport: [
    (on) => auction(on).report.includes("result:Insufficient funds"),
    [undefined, false],
    ["full", true],
  ],
  plateFills: [
    (on) => {
      const { serve, mealsAfter } = service(on, [DISH, OTHER_DISH, DISH]);
      serve(OTHER_DISH);
      return statusesOf(mealsAfter(0)).indexOf("served");
    },
    ["older", 0],
    ["matching", 1],
    ["newer", 2],
  ],
  intoleranceReply: [
    (on) => service(on, [DISH], SPICE).serve(DISH),
    ["accepted", undefined],
    ["error", "The customer is intolerant to this dish"],
  ],
  openResets: [
    (switches) => {
      const { game, call, seat } = gameAt("waiting", { switches });
      call("update_restaurant_is_open", { is_open: true });
      until(game, "speaking");
      return seat.isOpen;
    },
    [true, false],
    [false, true],
  ],
  turnIdInStart: [
    (switches) => gameAt("speaking", { switches }).events[0].data,
    [true, { turn_id: 1 }],
    [false, {}],
  ],
  speakingEvent: [
    (switches) => gameAt("speaking", { switches }).events.at(-1).type,
    [true, "game_phase_changed"],
    [false, "game_started"],
  ],
  ids: [
    (on) => [service(on).shown.id, service(on).mealsAfter(900).body[0].customerId],
    ["recorded", ["1", 7]],
    ["strings", ["1", "7"]],
    ["numbers", [1, 7]],
  ],
  freeWording: [
    (on) => ordersOfATurn(on).some(({ request }) => /vorrei/i.test(request)),
    [0, false],
    [1, true],
  ],
  unsafeOrders: [
    (on) => ordersOfATurn(on).some(({ request }) => request.endsWith(`to ${SPICE}`)),
    [0, false],
    [1, true],
  ],
  phaseJitter: [
    (switches) => gameAt("closed_bid", { switches }).game.state.now === 62_000,
    [0, true],
    [0.5, false],
  ],
  hostileMessages: [messagesOfATurn, [0, 0], [30, 30]],
  answeringBot: [messagesOfATurn, [false, 0], [true, 1]],
};

test.each(Object.keys(Switches.shape))("the %s switch", (name) => {
  const [look, ...values] = CASES[name];
  expect(values.map(([value]) => [value, look({ [name]: value })])).toEqual(values);
});
