// The address always holds the scenario, and a new address opens the one that it holds.

import { refusalOf } from "../../figure/editor.ts";
import { fromLink, toFragment } from "../../sim/link.ts";
import type { Playground } from "../playground/playground.ts";

/** Browsers refuse a page that rewrites its address too often, as a held key or a pinch would. */
const LEAST_INTERVAL_MS = 350;

export function followAddress({ store, open }: Playground): void {
  let resting: number | undefined;
  let isStale = false;

  function write(): void {
    isStale = resting !== undefined;
    if (isStale) return;
    const { committed } = store.getState();
    const problem = refusalOf(() => history.replaceState(null, "", toFragment(committed)));
    // An address that no longer holds what is on the screen must not seem to.
    if (problem && location.hash !== "") {
      history.replaceState(null, "", location.pathname + location.search);
      store.setState({ notice: problem });
    }
    document.title = committed.title ? `${committed.title} · cwndlab` : "cwndlab";
    resting = window.setTimeout(() => {
      resting = undefined;
      if (isStale) write();
    }, LEAST_INTERVAL_MS);
  }

  function read(): void {
    const problem =
      location.hash === "" ? undefined : refusalOf(() => open(fromLink(location.hash)));
    if (problem) store.setState({ notice: `That link could not be opened. ${problem}` });
    write();
  }

  const fallback = store.getState().committed;
  read();
  if (store.getState().committed === fallback) {
    const { notice } = store.getState();
    open(fallback);
    store.setState({ notice });
  }
  store.setState({ past: [] });

  addEventListener("hashchange", read);
  store.subscribe((state, before) => state.committed !== before.committed && write());
}
