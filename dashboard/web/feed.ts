import { delay } from "es-toolkit";
import { useEffect, useState } from "preact/hooks";
import type { Selection, View } from "../view/view.ts";

const POLL_MS = 1000;

export type Select = (selection: Selection) => void;

export function queryOf(selection: Selection): string {
  const given = Object.entries(selection).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

/** The selection lives in the address, so that a turn can be linked to and Back works. */
export function useSelection(): [Selection, Select] {
  const [search, setSearch] = useState(location.search);
  useEffect(() => addEventListener("popstate", () => setSearch(location.search)), []);
  const select: Select = (selection) => {
    history.pushState(null, "", location.pathname + queryOf(selection));
    setSearch(location.search);
  };
  return [Object.fromEntries([...new URLSearchParams(search)].map(([key, id]) => [key, Number(id)])), select];
}

/** Polls for the view. After a fault the last one stays on the page. */
export function useView(selection: Selection): { view?: View; fault?: string } {
  const query = queryOf(selection);
  const [view, setView] = useState<View>();
  const [fault, setFault] = useState<string>();

  useEffect(() => {
    let isCurrent = true;
    let shown = "";
    async function refresh(): Promise<string | undefined> {
      const response = await fetch(`api/view${query}`, { signal: AbortSignal.timeout(10 * POLL_MS) });
      const text = await response.text();
      if (!response.ok) return text;
      if (isCurrent && text !== shown) setView(JSON.parse(text));
      shown = text;
      return undefined;
    }
    async function poll(): Promise<void> {
      while (isCurrent) {
        const failure = await refresh().catch(
          () => "Its server does not answer. Start `opuscoli dashboard` again.",
        );
        if (isCurrent) setFault(failure);
        await delay(POLL_MS);
      }
    }
    void poll();
    return () => {
      isCurrent = false;
    };
  }, [query]);
  return { view, fault };
}
