// The bands are those within which an independent model and 14 variants of it reproduce each figure.

import { mean, range } from "d3";
import { describe, expect, test } from "vitest";
import { runToEnd } from "../web/sim/engine.ts";
import { expectWithin, flowOf, ledbat, newReno, seriesOf, tenMbps } from "./scenarios.ts";

const pair = (gapS, bufferPackets, more, fix = {}) =>
  tenMbps([ledbat("first", {}, fix), ledbat("late", { startS: gapS }, fix)], more, bufferPackets);

describe("News from the Internet congestion control world", () => {
  test("Fig. 2a: LEDBAT yields to NewReno, and the link stays in use", () => {
    const flows = [newReno("tcp", {}, { slowStart: false }), ledbat("low")];
    const result = runToEnd(tenMbps(flows, { durationS: 15 }, 40));
    expectWithin(result.fairness, 0.62, 0.74);
    expectWithin(result.firstLossS, 5, 7);
    expect(result.utilization).toBeGreaterThan(0.93);
  });

  test("Fig. 2b: two LEDBAT flows that start together share the link at their target", () => {
    const result = runToEnd(pair(0, 40, { durationS: 15 }));
    expect(result.fairness).toBeGreaterThan(0.99);
    expectWithin(result.meanQueueDelayMs, 20, 26);
    expect(result.lossRate).toBe(0);
  });

  test("Fig. 3 top: a flow that starts before there is a queue leaves the first more", () => {
    const result = runToEnd(pair(2, 40, { measure: { fromS: 10 } }));
    expectWithin(flowOf(result, "first").share, 0.6, 0.9);
    expect(result.lossRate).toBe(0);
  });

  test("Fig. 3 middle: when two targets overflow the buffer, a loss corrects the latecomer", () => {
    expectWithin(runToEnd(pair(10, 40)).firstLossS, 22, 29);
    expectWithin(runToEnd(pair(10, 40, { measure: { fromS: 30 } })).meanQueueDelayMs, 22, 28);
  });

  test("Fig. 3 bottom: in a deep buffer the first flow starves", () => {
    const result = runToEnd(pair(10, 100, { measure: { fromS: 30 } }));
    expect(flowOf(result, "first").share).toBeLessThan(0.04);
    expectWithin(result.meanQueueDelayMs, 46, 54);
    expect(result.lossRate).toBe(0);
  });
});

describe("The quest for LEDBAT fairness", () => {
  function meansWith(fix, { seeds = 1, bufferPackets = 100 } = {}) {
    const results = range(1, seeds + 1).map((seed) =>
      runToEnd(pair(10, bufferPackets, { durationS: 300, seed, measure: { fromS: 10 } }, fix)),
    );
    return {
      fairness: mean(results, (result) => result.fairness),
      utilization: mean(results, (result) => result.utilization),
    };
  }

  test("Fig. 1a: with no fix the latecomer starves the first flow", () => {
    expectWithin(meansWith({}).fairness, 0.51, 0.56);
  });

  test("Fig. 1b: the first flow has about 20 packets queued at 5 s", () => {
    expectWithin(seriesOf(pair(10, 100), 4.9, 5.1, 1).links[0].queuePackets.mean[0], 18, 21);
  });

  test("Fig. 1c: of five flows that start 5 s apart, the newest takes all", () => {
    const flows = range(5).map((index) => ledbat(`f${index}`, { startS: 5 * index }));
    const result = runToEnd(tenMbps(flows, { measure: { fromS: 40 } }));
    expect(flowOf(result, "f4").share).toBeGreaterThan(0.8);
  });

  test("Fig. 2a: random pacing is no cure", () => {
    expect(meansWith({ pacing: "random" }, { seeds: 5 }).fairness).toBeLessThan(0.6);
  });

  test("Fig. 2b: slow start is a cure in a shallow buffer, and not in a deep one", () => {
    expect(meansWith({ slowStart: true }, { bufferPackets: 50 }).fairness).toBeGreaterThan(0.95);
    expect(meansWith({ slowStart: true }).fairness).toBeLessThan(0.6);
  });

  test.each([
    { randomDrop: 1e-6, seeds: 25, utilization: [0.98, 1.002], fairness: [0.5, 0.68] },
    { randomDrop: 1e-5, seeds: 25, utilization: [0.98, 1.002], fairness: [0.5, 0.85] },
    { randomDrop: 1e-4, seeds: 25, utilization: [0.95, 1.002], fairness: [0.95, 1] },
    { randomDrop: 1e-3, seeds: 5, utilization: [0.95, 1.002], fairness: [0.95, 1] },
    { randomDrop: 1e-2, seeds: 5, utilization: [0.5, 0.7], fairness: [0.98, 1] },
    { randomDrop: 1e-1, seeds: 5, utilization: [0.12, 0.26], fairness: [0.98, 1] },
  ])("Fig. 2c: a random drop of $randomDrop trades efficiency for fairness", (row) => {
    const { fairness, utilization } = meansWith({ randomDrop: row.randomDrop }, row);
    expectWithin(utilization, ...row.utilization);
    expectWithin(fairness, ...row.fairness);
  });

  test("Fig. 2d: a multiplicative decrease of 0.6 is fair, at some cost in utilization", () => {
    const { fairness, utilization } = meansWith({ decreaseFactor: 0.6 });
    expect(fairness).toBeGreaterThan(0.97);
    expectWithin(utilization, 0.75, 0.95);
  });

  test.each([0.9, 0.94, 0.99])("Fig. 5: a factor of %s is fair and efficient", (decreaseFactor) => {
    const { fairness, utilization } = meansWith({ decreaseFactor });
    expect(fairness).toBeGreaterThan(0.95);
    expect(utilization).toBeGreaterThan(0.78);
  });
});
