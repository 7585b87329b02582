import { delay } from "es-toolkit";
import { useEffect, useState } from "preact/hooks";
import type { Demo, Selection, View } from "../view/view.ts";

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
  const given = [...new URLSearchParams(search)].map(([key, text]) => [
    key,
    key === "ingredient" ? text : Number(text),
  ]);
  return [Object.fromEntries(given), select];
}

export interface Feed {
  readonly view?: View & { readonly demo: Demo };
  /** Why the view is not up to date. The last one stays on the page. */
  readonly fault?: string;
  /** Why the address names nothing. There is no view then. */
  readonly refusal?: string;
}

export function useFeed(selection: Selection): Feed {
  const query = queryOf(selection);
  const [feed, setFeed] = useState<Feed>({});

  useEffect(() => {
    let isCurrent = true;
    let shown = "";
    function show(text: string, next: (last: Feed) => Feed): void {
      if (isCurrent && text !== shown) setFeed(next);
      shown = text;
    }
    const fail = (fault: string): void => show(fault, ({ view }) => ({ view, fault }));
    async function refresh(): Promise<void> {
      const response = await fetch(`api/view${query}`, { signal: AbortSignal.timeout(10 * POLL_MS) });
      const text = await response.text();
      if (response.ok) show(text, () => ({ view: JSON.parse(text) }));
      else if (response.status === 400) show(text, () => ({ refusal: text }));
      else fail(text);
    }
    async function poll(): Promise<void> {
      while (isCurrent) {
        await refresh().catch(() => fail("Its server does not answer. Start `opuscoli dashboard` again."));
        await delay(POLL_MS);
      }
    }
    void poll();
    return () => {
      isCurrent = false;
    };
  }, [query]);
  return feed;
}
