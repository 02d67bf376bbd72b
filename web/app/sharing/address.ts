// The address always holds the scenario, or names a page of the gallery. A new address opens what
// it holds.

import { refusalOf } from "../../figure/editor.ts";
import { checkScenario } from "../../sim/engine.ts";
import { fromLink, toFragment } from "../../sim/link.ts";
import type { Scenario } from "../../sim/types.ts";
import { navigation, parsePapersHref } from "../navigation.ts";
import type { Playground } from "../playground/playground.ts";

/** Browsers refuse a page that rewrites its address too often, as a held key or a pinch would. */
const LEAST_INTERVAL_MS = 350;

export async function followAddress({ store, open, rest, wake }: Playground): Promise<void> {
  let resting: number | undefined;
  let isStale = false;

  /** One that is too long for the address stays with the history's entry, and survives a reload. */
  function keep(scenario: Scenario, how: "replaceState" | "pushState"): void {
    if (!refusalOf(() => history[how](null, "", toFragment(scenario)))) return;
    if (location.hash !== "") {
      store.setState({
        notice:
          "The trace is in use, but it is too long for a link. To keep or share this scenario, save it as a file.",
      });
    }
    history[how]({ scenario }, "", location.pathname + location.search);
  }

  function write(): void {
    isStale = resting !== undefined;
    if (isStale || navigation.getState().page !== "playground") return;
    const { committed } = store.getState();
    keep(committed, "replaceState");
    document.title = committed.title ? `${committed.title} · cwndlab` : "cwndlab";
    resting = window.setTimeout(() => {
      resting = undefined;
      if (isStale) write();
    }, LEAST_INTERVAL_MS);
  }

  async function read(): Promise<void> {
    const { hash } = location;
    const papers = parsePapersHref(hash);
    const figure =
      papers?.figure &&
      (await import("../papers/gallery.ts")).figureAt(`${papers.paper}/${papers.figure}`);
    if (location.hash !== hash) return;
    if (papers && !figure) {
      rest();
      navigation.setState({ page: "papers", paper: papers.paper }, true);
      return;
    }
    const kept: unknown = figure ? figure.scenario : history.state?.scenario;
    const problem = refusalOf(() => {
      if (kept) open(checkScenario(kept));
      else if (hash !== "") open(fromLink(hash));
    });
    wake();
    navigation.setState({ page: "playground" }, true);
    if (problem) store.setState({ notice: `That link could not be opened. ${problem}` });
    write();
  }

  await read();
  store.setState({ past: [] });

  addEventListener("hashchange", read);
  store.subscribe(({ committed, origin }, before) => {
    // So that the browser's Back, too, returns to where a run was picked.
    if (origin && origin !== before.origin) {
      keep(origin, "replaceState");
      keep(committed, "pushState");
    } else if (committed !== before.committed) write();
  });
}
