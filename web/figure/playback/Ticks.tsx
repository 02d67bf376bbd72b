import { scaleLinear } from "d3";
import { memo, type ReactElement } from "react";
import type { Span } from "../../sim/types.ts";
import { useSize } from "../use-size.ts";
import { percentOf } from "./time-slider.ts";

const PIXELS_PER_TICK = 85;

export const Ticks = memo(function Ticks({ view }: { view: Span }): ReactElement {
  const [ref, { width }] = useSize();
  const scale = scaleLinear([view.fromS, view.toS], [0, 1]);
  const count = Math.max(3, width / PIXELS_PER_TICK);
  const format = scale.tickFormat(count, "f");
  return (
    <div className="timeline-ticks" ref={ref} aria-hidden>
      {scale.ticks(count).map((seconds) => (
        <span key={seconds} style={{ left: percentOf(view, seconds) }}>
          {format(seconds)} s
        </span>
      ))}
    </div>
  );
});
