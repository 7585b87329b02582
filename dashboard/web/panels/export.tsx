import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameView, View } from "../../view/view.ts";
import { queryOf } from "../feed.ts";

export function Export({
  game: { gameId, turn },
  exports,
}: {
  game: GameView;
  exports: View["exports"];
}): VNode {
  const [table, setTable] = useState("turn_summary");
  const hasTurns = exports.some((choice) => choice.table === table && choice.turnField);
  return (
    <footer>
      <label>
        Export as CSV{" "}
        <select value={table} onChange={(e) => setTable(e.currentTarget.value)}>
          {exports.map(({ table: name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
      <a href={`export/${table}${queryOf({ game: gameId })}`}>Whole game</a>
      {turn !== null && hasTurns && (
        <a href={`export/${table}${queryOf({ game: gameId, turn })}`}>This turn</a>
      )}
    </footer>
  );
}
