// The address always holds the scenario on show, or names a page of the gallery. A new address
// opens what it holds.

import { checkScenario } from "../../sim/engine.ts";
import { isRefusal, refusalOf } from "../../sim/input-error.ts";
import { fromLink } from "../../sim/link.ts";
import { parseScenario } from "../../sim/scenario-file.ts";
import type { AnyScenario } from "../../sim/types.ts";
import type { Lab } from "../lab.ts";
import {
  hasWorkbench,
  navigation,
  parseLessonsHref,
  parsePapersHref,
  SWARM_HREF,
} from "../navigation.ts";
import { fragmentOf, readLink } from "./hosted.ts";
import { savedScenario } from "./single-file.ts";

/** Browsers refuse a page that rewrites its address too often, as a held key or a pinch would. */
const LEAST_INTERVAL_MS = 350;
const TOO_LONG =
  "The trace is in use, but it is too long for a link. To keep or share this scenario, save it as a file.";

/** What stays with an entry of the history, and so survives a reload. */
interface Entry {
  /** One that is too long for the address. */
  scenario?: AnyScenario;
  origin?: AnyScenario;
}

export async function followAddress(lab: Lab): Promise<void> {
  const storeOnShow = () => lab.workbenchAt(navigation.getState()).store;
  let resting: number | undefined;
  let isStale = false;
  let isOpening = false;
  /** The address as it was last read or written. Any other is waiting to be opened. */
  let known = location.hash;

  function keep(
    how: "replaceState" | "pushState",
    scenario: AnyScenario,
    origin?: AnyScenario,
  ): void {
    if (refusalOf(() => history[how]({ origin }, "", fragmentOf(scenario)))) {
      if (location.hash !== "") storeOnShow().setState({ notice: TOO_LONG });
      history[how]({ scenario, origin } satisfies Entry, "", location.pathname + location.search);
    }
    known = location.hash;
  }

  function write(): void {
    isStale = resting !== undefined;
    if (isStale || isOpening || !hasWorkbench(navigation.getState())) return;
    if (location.hash !== known) return;
    const { committed, origin } = storeOnShow().getState();
    keep("replaceState", committed, origin);
    document.title = committed.title ? `${committed.title} · cwndlab` : "cwndlab";
    resting = window.setTimeout(() => {
      resting = undefined;
      if (isStale) write();
    }, LEAST_INTERVAL_MS);
  }

  /** An address that holds nothing opens `saved`, if there is one. */
  async function read(saved?: string): Promise<void> {
    const { hash } = location;
    const entry: Entry = history.state ?? {};
    const papers = parsePapersHref(hash);
    const figure =
      papers?.figure &&
      (await import("../papers/gallery.ts")).figureAt(`${papers.paper}/${papers.figure}`);
    const lessons = parseLessonsHref(hash);
    const lesson =
      lessons?.name && (await import("../classroom/progress.ts")).resumedLesson(lessons.name);
    const hosted = hash.startsWith("#src=") && (await readHosted(hash));
    if (location.hash !== hash) return;
    known = hash;
    if (lessons && !lesson) return lab.go({ page: "lessons" });
    if (papers && !figure) return lab.go({ page: "papers", paper: papers.paper });

    isOpening = true;
    const kept = figure ? figure.scenario : lesson || entry.scenario;
    const problem = refusalOf(() => {
      if (kept) lab.open(checkScenario(kept));
      else if (hosted instanceof Error) throw hosted;
      else if (hosted) lab.open(hosted);
      else if (hash === "" && saved) lab.open(parseScenario(saved));
      else if (hash === "" || hash === SWARM_HREF)
        lab.go({ page: hash === "" ? "playground" : "swarm" });
      else lab.open(fromLink(hash));
      if (entry.origin) storeOnShow().setState({ origin: checkScenario(entry.origin) });
    });
    if (problem) {
      lab.go({ page: navigation.getState().page === "swarm" ? "swarm" : "playground" });
      storeOnShow().setState({ notice: `That link could not be opened. ${problem}` });
    }
    isOpening = false;
    write();
  }

  await read(savedScenario);
  storeOnShow().setState({ past: [] });

  addEventListener("hashchange", () => read());
  navigation.subscribe(write);
  for (const page of ["playground", "swarm"] as const) {
    lab.workbenchAt({ page }).store.subscribe(({ committed, origin }, before) => {
      // So that the browser's Back, too, returns to where a run was picked.
      if (origin && origin !== before.origin && !isOpening) {
        keep("replaceState", origin);
        keep("pushState", committed, origin);
      } else if (committed !== before.committed) write();
    });
  }
}

function readHosted(hash: string): Promise<AnyScenario | Error> {
  return readLink(hash).catch((error: unknown) =>
    isRefusal(error) ? error : Promise.reject(error),
  );
}
