import { ChevronLeft, ChevronRight, X } from "lucide-react";
import { type ReactElement, type ReactNode, useContext } from "react";
import { Button } from "react-aria-components";
import { useStore } from "zustand";
import { bucketAt, valueIn } from "../../plot/chart.ts";
import { formatNumber } from "../../sim/format.ts";
import type { Series, Step } from "../../sim/types.ts";
import type { Player } from "../playback/player.ts";
import { useShowSpan, WHOLE_RUN } from "../plots/zoom.ts";
import type { RunFeed } from "../run-feed.ts";
import { IconButton } from "../widgets/IconButton.tsx";
import { FlowChoice } from "./FlowChoice.tsx";
import { InspectorContext, type Landmark } from "./inspector.ts";
import { useInspection } from "./use-inspection.ts";
import "./why.css";

const CUES: Record<Step["cue"], string> = {
  start: "It starts",
  ack: "An ACK",
  loss: "A loss",
  mark: "A mark",
  timeout: "A timeout",
  event: "An event",
  end: "It ends",
};
const LANDMARKS: [Landmark, string][] = [
  ["ack", "ACK"],
  ["loss", "loss"],
  ["phase", "phase"],
];
/** The round trips that the packet view shows before the step, and after it. */
const ROUNDS_AROUND = 1.3;
const LEAST_ERROR_MS = 2;

interface WhyCardProps {
  run: RunFeed;
  player: Player;
  /** The owner's own buttons. */
  tools?: ReactNode;
}

/** The controller's reason for one step, and the ways to the steps around it. */
export function WhyCard({ run, player, tools }: WhyCardProps): ReactElement {
  const inspector = useContext(InspectorContext);
  const series = useStore(run, (state) => state.whole);
  const isPlaying = useStore(player, (state) => state.playing);
  const findings = useInspection((state) => state.findings);
  const step = findings?.step;
  return (
    <section className="why" aria-label="Why">
      <header>
        {series && <FlowChoice series={series} />}
        {step && <StepHeading step={step} />}
        <IconButton label="Close" icon={X} onPress={inspector?.toggle} />
      </header>
      <p className="why-reason" aria-live={isPlaying ? "off" : "polite"}>
        {step && step.reasonAtS < step.atS && (
          <span>Nothing new since {exactly(step.reasonAtS)}. </span>
        )}
        {step ? step.reason : findings && "This flow never starts."}
        {series && step?.cue === "ack" && <Misbelief series={series} atS={step.atS} />}
      </p>
      <footer>
        {LANDMARKS.map(([to, name]) => (
          <div key={to} className="stepper">
            <IconButton
              label={`Previous ${name}`}
              icon={ChevronLeft}
              isDisabled={!findings?.previous[to]}
              onPress={() => inspector?.step("previous", to)}
            />
            <span>{name}</span>
            <IconButton
              label={`Next ${name}`}
              icon={ChevronRight}
              isDisabled={!findings?.next[to]}
              onPress={() => inspector?.step("next", to)}
            />
          </div>
        ))}
        {series && step && <PacketsButton series={series} atS={step.atS} />}
        {tools}
      </footer>
    </section>
  );
}

function StepHeading({ step }: { step: Step }): ReactElement {
  const { cue, atS, phase, beforePackets: before, afterPackets: after } = step;
  // A step of a hundredth of a packet must still show.
  const decimals =
    before !== null && after !== null && before !== after && Math.abs(after - before) < 0.01
      ? 4
      : 2;
  const sizes = [
    ...new Set(
      [before, after].flatMap((size) => (size === null ? [] : [Number(size.toFixed(decimals))])),
    ),
  ];
  return (
    <>
      <h2>
        {CUES[cue]} at {exactly(atS)}
      </h2>
      {after !== null && <span>window {sizes.join(" → ")}</span>}
      <span className="phase-chip" data-tone={phase.tone}>
        {phase.name}
      </span>
    </>
  );
}

/** What the simulator knows, and the controller cannot. */
function Misbelief({ series, atS }: { series: Series; atS: number }): ReactElement | undefined {
  const flow = series.flows[useInspection((state) => state.flow)];
  if (!flow) return undefined;
  const [believedMs = 0, trueMs = 0] = [flow.baseDelayMs, flow.trueBaseDelayMs].map((column) =>
    valueIn(column, bucketAt(series, atS)),
  );
  if (!(believedMs - trueMs > Math.max(LEAST_ERROR_MS, trueMs / 10))) return undefined;
  return (
    <b>
      {" "}
      In truth the empty path takes {formatNumber(trueMs)} ms, so it overlooks{" "}
      {formatNumber(believedMs - trueMs)} ms.
    </b>
  );
}

function PacketsButton({ series, atS }: { series: Series; atS: number }): ReactElement {
  const show = useShowSpan();
  const flow = series.flows[useInspection((state) => state.flow)];
  const isShown = useInspection((state) => state.packets !== undefined);
  const rttMs =
    flow && (valueIn(flow.rttMs.mean, bucketAt(series, atS)) || flow.pathRttMs.find(Boolean));
  const reachS = (ROUNDS_AROUND * (rttMs || 100)) / 1e3;
  return (
    <Button
      className="text-button"
      onPress={() => show(isShown ? WHOLE_RUN : { fromS: atS - reachS, toS: atS + reachS })}
    >
      {isShown ? "Show the whole run" : "Show the packets"}
    </Button>
  );
}

function exactly(seconds: number): string {
  return `${seconds < 1e-4 ? formatNumber(seconds) : Number(seconds.toFixed(4))} s`;
}
