import { z } from "zod";
import { outgoing } from "../nodes/messages.ts";
import { defineExtension } from "./arena/extension.ts";

/** What an extension's module is handed, so that it needs no import and can lie anywhere. */
export const toolkit = { defineExtension, outgoing, z };
export type Toolkit = typeof toolkit;
