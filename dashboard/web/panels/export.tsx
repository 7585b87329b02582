import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameView } from "../../view/view.ts";
import { queryOf } from "../feed.ts";

export function Export({
  game: { gameId, turn },
  tables,
}: {
  game: GameView;
  tables: readonly string[];
}): VNode {
  const [table, setTable] = useState("turn_summary");
  return (
    <footer>
      <label>
        Export as CSV{" "}
        <select value={table} onChange={(e) => setTable(e.currentTarget.value)}>
          {tables.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <a href={`export/${table}${queryOf({ game: gameId })}`}>Whole game</a>
      {turn !== null && <a href={`export/${table}${queryOf({ game: gameId, turn })}`}>This turn</a>}
    </footer>
  );
}
