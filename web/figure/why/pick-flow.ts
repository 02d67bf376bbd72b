import { least, min, range } from "d3";
import { bucketAt, valueIn } from "../../plot/chart.ts";
import type { Series, Span } from "../../sim/types.ts";

/** The flow whose window comes nearest to this many packets within a short stretch. */
export function nearestFlow(series: Series, around: Span, packets: number): number | undefined {
  const buckets = range(bucketAt(series, around.fromS), bucketAt(series, around.toS) + 1);
  const distances = series.flows.map(({ windowPackets: { least, greatest } }) =>
    min(buckets, (at) =>
      Math.max(valueIn(least, at) - packets, packets - valueIn(greatest, at), 0),
    ),
  );
  return least(
    range(distances.length).filter((at) => distances[at] !== undefined),
    (at) => distances[at],
  );
}
