// Asks one flow's controller why, by running the scenario again with a journal on that flow.

import { createContext } from "react";
import { createStore, type StoreApi } from "zustand";
import { countFlows } from "../../sim/copies.ts";
import { lengthOf } from "../../sim/spans.ts";
import type { Findings, Inquiry, Result, Scenario, Series, Span, Step } from "../../sim/types.ts";
import type { WorkerHost } from "../../worker/host.ts";
import { Lane } from "../../worker/lane.ts";
import type { Job } from "../../worker/protocol.ts";
import type { Player } from "../playback/player.ts";
import { shifted, showsPackets } from "../plots/zoom.ts";
import { runKey } from "../run-feed.ts";

export type Landmark = keyof Findings["next"];
export type Side = "previous" | "next";

export interface Inspection {
  isOpen: boolean;
  /** Its place among the series' flows. */
  flow: number;
  findings?: Findings;
  /** That flow's packets, once the view is short enough to show them. */
  packets?: Findings;
}

export interface Inspector extends StoreApi<Inspection> {
  show(scenario: Scenario, view: Span): void;
  /** A loss within `reachS` of that moment is taken to be what was meant. */
  ask(flow: number, atS: number, reachS: number): void;
  /** Opens at the playhead, or closes. */
  toggle(): void;
  choose(flow: number): void;
  step(side: Side, to: Landmark): void;
  rest(): void;
}

/** A figure without one has no reasons to give. */
export const InspectorContext = createContext<Inspector | null>(null);

export function createInspector(
  host: WorkerHost,
  player: Player,
  showSpan: (span: Span) => void,
): Inspector {
  const store = createStore<Inspection>(() => ({ isOpen: false, flow: 0 }));
  const { getState, setState } = store;
  let shown: { scenario: Scenario; view: Span; run: string } | undefined;
  let asked: { job: Job; reachS: number } | undefined;
  let packetsAsked: string | undefined;
  /** Steps that were asked for before the findings that they start from had come. */
  let waiting: [Side, Landmark][] = [];
  let isSettled = false;
  let isSeeking = false;

  // The run's own feed reports a failure.
  const onFailure = (): void => setState({ findings: undefined, packets: undefined });
  const whyLane = new Lane<Series, Result>(host, {
    onFailure,
    onProgress(job, { series, done }) {
      const findings = series?.findings;
      if (!findings || !asked || !(done || findings.next.ack)) return;
      if (job !== asked.job) return void (player.getState().playing && setState({ findings }));
      const loss = nearestLoss(findings, job.request?.inquiry?.atS, asked.reachS);
      if (loss) return goTo(loss);
      setState({ findings });
      isSettled = done;
      takeWaitingStep();
    },
  });
  const packetsLane = new Lane<Series, Result>(host, {
    onFailure,
    onProgress: (_, { series, done }) =>
      done && packetsAsked && setState({ packets: series?.findings ?? undefined }),
  });

  function inquire(inquiry: Omit<Inquiry, "flow">, reachS = 0): void {
    if (!shown) return;
    const { scenario } = shown;
    const request = {
      fromS: 0,
      toS: scenario.durationS,
      buckets: 1,
      inquiry: { ...inquiry, flow: getState().flow },
    };
    [asked, isSettled] = [{ job: { scenario, request }, reachS }, false];
    whyLane.run(asked.job);
  }

  function askAtPlayhead(): void {
    waiting = [];
    if (getState().isOpen) inquire({ atS: player.getState().timeS });
  }

  function askForPackets(): void {
    const { flow } = getState();
    const wanted = shown && showsPackets(shown.scenario, shown.view) ? shown : undefined;
    const key = wanted && JSON.stringify([wanted.run, wanted.view, flow]);
    if (key === packetsAsked) return;
    packetsAsked = key;
    packetsLane.run(
      wanted && {
        scenario: wanted.scenario,
        request: { ...wanted.view, buckets: 1, inquiry: { flow } },
      },
    );
    if (!wanted) setState({ packets: undefined });
  }

  function seek(atS: number): void {
    isSeeking = true;
    const { span } = player.getState();
    if (atS < span.fromS || atS > span.toS)
      showSpan(shifted(span, atS - span.fromS - lengthOf(span) / 2));
    player.pause();
    player.seek(atS);
    isSeeking = false;
  }

  function goTo(step: Step): void {
    seek(step.atS);
    setState(({ findings }) => ({ findings: findings && { ...findings, step } }));
    inquire({ step: step.number });
  }

  function takeWaitingStep(): void {
    const [side, to] = waiting[0] ?? [];
    const { findings } = getState();
    if (!side || !to) return;
    const step = findings?.[side][to];
    if (!step && !isSettled) return;
    waiting.shift();
    if (step) goTo(step);
    else takeWaitingStep();
  }

  player.subscribe(({ timeS }, before) => {
    if (timeS !== before.timeS && !isSeeking) askAtPlayhead();
  });

  function choose(flow: number): void {
    setState({ flow });
    askAtPlayhead();
    askForPackets();
  }

  function close(): void {
    [asked, waiting] = [undefined, []];
    whyLane.run(undefined);
    setState({ isOpen: false, findings: undefined });
  }

  return {
    ...store,
    choose,
    show(scenario, view) {
      const isNew = shown?.run !== runKey(scenario);
      shown = { scenario, view, run: runKey(scenario) };
      if (isNew) choose(getState().flow < countFlows(scenario) ? getState().flow : 0);
      else askForPackets();
    },
    ask(flow, atS, reachS) {
      setState({ isOpen: true, flow });
      seek(atS);
      waiting = [];
      inquire({ atS }, reachS);
      askForPackets();
    },
    toggle() {
      if (getState().isOpen) return close();
      setState({ isOpen: true });
      askAtPlayhead();
    },
    step(side, to) {
      if (!getState().isOpen) {
        setState({ isOpen: true });
        askAtPlayhead();
      }
      // A held key must not pile up more than can be shown.
      waiting = [...waiting.slice(-2), [side, to]];
      if (isSettled) takeWaitingStep();
    },
    rest() {
      close();
      shown = undefined;
      askForPackets();
    },
  };
}

function nearestLoss(
  { step, previous, next }: Findings,
  atS: number | null | undefined,
  reachS: number,
): Step | undefined {
  if (typeof atS !== "number" || reachS === 0) return undefined;
  const isLoss = step?.cue === "loss" || step?.cue === "mark" || step?.cue === "timeout";
  return [isLoss ? step : previous.loss, next.loss]
    .flatMap((it) => (it && Math.abs(it.atS - atS) <= reachS ? [it] : []))
    .sort((a, b) => Math.abs(a.atS - atS) - Math.abs(b.atS - atS))[0];
}
