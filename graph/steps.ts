import { brigata } from "../nodes/brigata/brigata.ts";
import { CHEF_STEPS } from "../nodes/chef/chef.ts";
import { EVALUATOR_STEPS } from "../nodes/evaluator/evaluator.ts";
import { MAGAZZINI_STEPS } from "../nodes/magazzini/magazzini.ts";
import { maitre } from "../nodes/maitre/maitre.ts";
import { agenda } from "../nodes/patron/agenda.ts";
import { door } from "../nodes/patron/door.ts";
import { escalation } from "../nodes/patron/escalation.ts";
import { resync } from "../nodes/patron/resync.ts";
import { timekeeper } from "../nodes/patron/timekeeper.ts";
import { PR_STEPS } from "../nodes/pr/pr.ts";
import { strategy } from "../nodes/strategy/strategy.ts";

/** The nodes that are one step each: the Patron's duties, and three roles. */
export const SINGLE_STEPS = { timekeeper, agenda, resync, door, escalation, strategy, maitre, brigata };

/** The steps inside the four subgraphs. */
export const INNER_STEPS = { ...CHEF_STEPS, ...MAGAZZINI_STEPS, ...PR_STEPS, ...EVALUATOR_STEPS };
