// Opens what the element is given, and keeps what its card shows.

import { createStore, type StoreApi } from "zustand";
import type { Theme } from "../plot/palette.ts";
import { withoutKey } from "../sim/exercise/key.ts";
import type { Opened } from "../sim/hosted-file.ts";
import { messageOf } from "../sim/input-error.ts";
import type { AnyScenario } from "../sim/types.ts";
import type { Workers } from "../worker/browser.ts";
import { THEMES, type ThemeChoice } from "./choices.ts";
import { checkTheme, type Options, readOptions, withPlots } from "./options.ts";
import type { Attention, Attributes, Mounted, Owner, Source } from "./protocol.ts";
import { createSession, type Session } from "./session.ts";
import { showMakerFor } from "./shows/index.ts";
import { readSource } from "./source.ts";

export interface Presented {
  session: Session;
  options: Options;
  /** The scenario as the author gave it. */
  original: AnyScenario;
}

export interface CardState {
  presented?: Presented;
  hasPicture: boolean;
  /** Why there is no figure. */
  failure?: string;
  theme: ThemeChoice;
  hostTheme: Theme;
}

export interface Presenter extends Mounted {
  store: StoreApi<CardState>;
  /** Back to the author's scenario. */
  reset(): void;
}

interface Request extends Omit<Presented, "session"> {
  scenario: AnyScenario;
  how: "play" | "whole";
}

const ASLEEP: Attention = { isNear: false, isSeen: false };

export function createPresenter(engine: Workers, owner: Owner): Presenter {
  const store = createStore<CardState>(() => ({
    hasPicture: false,
    theme: "auto",
    hostTheme: "light",
  }));
  let attention = ASLEEP;
  let asked: { source: Source; opened: Promise<Opened>; attributes: Attributes } | undefined;
  /** Only the newest request may change the card. */
  let newest: object | undefined;
  let settled: object | undefined;

  function fail(message: string): void {
    store.getState().presented?.session.attend(ASLEEP);
    store.setState({ presented: undefined, hasPicture: false, failure: message });
    owner.onError(message);
  }

  async function present(prepare: () => Promise<Request>): Promise<void> {
    const request = {};
    newest = request;
    try {
      const { scenario, how, ...rest } = await prepare();
      const maker = await showMakerFor(scenario);
      if (newest !== request) return;
      settled = request;
      const before = store.getState().presented?.session;
      const session = before?.maker === maker ? before : start(maker, scenario);
      if (session !== before) before?.attend(ASLEEP);
      store.setState({ presented: { session, ...rest }, failure: undefined });
      session.open(scenario, how);
      session.attend(attention);
    } catch (error) {
      if (newest === request) fail(messageOf(error));
    }
  }

  function start(maker: Session["maker"], scenario: AnyScenario): Session {
    const isOnShow = (): boolean =>
      store.getState().presented?.session === session && newest === settled;
    const session = createSession(
      maker,
      scenario,
      { engine, openRun: showInstead },
      {
        onPicture: () => isOnShow() && store.setState({ hasPicture: true }),
        onResult: (outcome) => isOnShow() && owner.onResult(outcome),
        // A figure that has drawn tells of the failure itself, and any edit tries again.
        onFailure: (text) =>
          isOnShow() && (store.getState().hasPicture ? owner.onError : fail)(text),
      },
    );
    return session;
  }

  function showInstead(scenario: AnyScenario): void {
    const { presented } = store.getState();
    if (!presented) return;
    const { options, original } = presented;
    void present(async () => ({ scenario, options, original, how: "whole" }));
  }

  function open(source: Source, attributes: Attributes): void {
    const before = asked;
    const opened = before?.source === source ? before.opened : readSource(source);
    asked = { source, opened, attributes };
    const theme = THEMES.find((it) => it === (attributes.theme || "auto"));
    store.setState({ theme: theme ?? "auto" });
    // A site's theme switch must not undo the reader's edits.
    const names = ["plots", "controls", "hide", "autoplay"] as const;
    const isSame =
      before?.opened === opened && names.every((it) => before.attributes[it] === attributes[it]);
    if (isSame && theme && !store.getState().failure) return;
    void present(async () => {
      const scenario = withPlots(withoutKey((await opened).scenario), attributes);
      checkTheme(attributes);
      const options = readOptions(scenario, attributes);
      const plays = options.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
      return { scenario, options, original: scenario, how: plays ? "play" : "whole" };
    });
  }

  return {
    store,
    open,
    attend(now) {
      attention = now;
      store.getState().presented?.session.attend(now);
    },
    scenario: () =>
      newest === settled
        ? store.getState().presented?.session.editor.getState().committed
        : undefined,
    reset() {
      const { presented } = store.getState();
      if (presented) showInstead(presented.original);
    },
    dispose() {
      newest = {};
      store.getState().presented?.session.attend(ASLEEP);
    },
  };
}
