import { spawn } from "node:child_process";
import { once } from "node:events";
import xterm from "@xterm/headless";
import { expect, onTestFinished } from "vitest";
import { CLI, eventually } from "./run.ts";

/** The bundled command line, or the one that OPUSCOLI_BIN names, such as an installed package's. */
export const BIN = process.env.OPUSCOLI_BIN ?? CLI[0];
/** The Node to run it on. */
export const NODE = process.env.OPUSCOLI_NODE ?? process.execPath;
const COLUMNS = 80;

const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** Runs a program on a pseudo-terminal, which util-linux's `script` opens, and draws it as xterm.js would. */
export function openTerminal(command, cwd, env = {}) {
  const line = `stty cols ${COLUMNS} rows 24; exec ${command.map(quote).join(" ")}`;
  const child = spawn("script", ["--quiet", "--return", "--flush", "--command", line, "/dev/null"], {
    cwd,
    env: { PATH: process.env.PATH, SHELL: "/bin/sh", TERM: "xterm-256color", ...env },
  });
  const screen = new xterm.Terminal({ cols: COLUMNS, rows: 24, scrollback: 10_000, allowProposedApi: true });
  let raw = "";
  child.stdout.setEncoding("utf8").on("data", (text) => {
    raw += text;
    screen.write(text);
  });
  const closed = once(child, "close");
  onTestFinished(() => {
    child.kill();
    return closed;
  });

  const rows = () =>
    Array.from({ length: screen.buffer.normal.length }, (_, y) => screen.buffer.normal.getLine(y));
  const text = () =>
    rows()
      .map((row) => row.translateToString(true))
      .join("\n")
      .trimEnd();
  const drawn = () => new Promise((resolve) => screen.write("", resolve));
  return {
    text,
    shows: (pattern) => eventually(() => expect(text()).toMatch(pattern)),
    type: (keys) => child.stdin.write(keys),
    pressCtrlC: () => child.stdin.write("\x03"),
    /** What a person is left with once the program has ended. */
    async end() {
      const [code] = await closed;
      await drawn();
      return {
        code,
        text: text(),
        /** Lines that ran into the edge, and that the terminal broke wherever that was. */
        overflows: rows().flatMap((row, y, all) =>
          !row.isWrapped && all[y + 1]?.isWrapped ? row.translateToString(true) : [],
        ),
        hasColour: /\[(\d+;)*[39][0-8](;\d+)*m/.test(raw),
        isRestored: screen.modes.wraparoundMode && raw.lastIndexOf("[?25l") <= raw.lastIndexOf("[?25h"),
      };
    },
  };
}
