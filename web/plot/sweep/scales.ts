// The axes of a sweep's plots.

import { extent, format, max, min, pairs, scaleLinear, scaleLog } from "d3";
import type { Level, SweptAxis } from "../../sim/axes.ts";
import { at, CHARACTER_WIDTH, fitted, type Mark, type Word } from "./picture.ts";

/** Where the data is drawn. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Tick {
  pixel: number;
  text: string;
}

export interface Scale<T> {
  place(value: T): number;
  ticks: Tick[];
}

/** From zero, or below it, to a round value. */
export function amountScale(
  greatest: number,
  from: number,
  to: number,
  pixelsPerTick: number,
  least = 0,
): Scale<number> {
  const count = Math.max(2, Math.abs(to - from) / pixelsPerTick);
  // A utilization a hair over 100% must not add a tick.
  const place = scaleLinear(
    [Math.min(0, least), Math.max(0, greatest) * 0.995 || 1],
    [from, to],
  ).nice(count);
  const text = format(greatest >= 10_000 ? "~s" : "~f");
  return {
    place,
    ticks: place.ticks(count).map((value) => ({ pixel: place(value), text: text(value) })),
  };
}

/** Its ticks are its own values if they fit, and otherwise round ones. */
export function levelScale(
  { scale, levels }: SweptAxis,
  left: number,
  right: number,
): Scale<Level> {
  if (scale === "even" || scale === "apart") return evenScale(levels, left, right);
  const [least = 0, greatest = 1] = extent(levels, (level) => Number(level.value));
  const inset = 10;
  const pixels = (scale === "log" ? scaleLog() : scaleLinear())
    .domain([least, greatest])
    .range([left + inset, right - inset]);
  const place = (level: Level): number => pixels(Number(level.value));
  const own = levels
    .map((level) => ({ pixel: place(level), text: level.label }))
    .sort((a, b) => a.pixel - b.pixel);
  const isRound = own.every(
    ({ text }) => text.replace(/e.*|\D/g, "").replace(/^0+|0+$/g, "").length <= 2,
  );
  if (isRound && haveRoom(own)) return { place, ticks: own };
  const text = format("~g");
  const isPlain = (value: number): boolean => /^[125]e/.test(value.toExponential());
  const all = pixels.ticks(scale === "log" ? 100 : (right - left) / 70);
  const plain = all.filter(isPlain);
  const round = scale === "log" && plain.length >= 3 ? plain : all;
  const ticks = round.map((value) => ({
    pixel: pixels(value),
    text: value > 0 && value < 1e-3 ? value.toExponential() : text(value),
  }));
  const powers = ticks.filter(({ text }) => /^(0\.0*1|10*|1e.*)$/.test(text));
  const isCrowded = scale === "log" && !haveRoom(ticks) && powers.length >= 2;
  return { place, ticks: thinned(isCrowded ? powers : ticks) };
}

/** Each value has a band of the same width, and stands in the middle of it. */
export function evenScale(levels: Level[], left: number, right: number): Scale<Level> {
  const band = (right - left) / levels.length;
  const pixelOf = new Map(levels.map((level, index) => [level, left + (index + 0.5) * band]));
  const place = (level: Level): number => pixelOf.get(level) ?? left;
  const ticks = levels.map((level) => ({
    pixel: place(level),
    text: fitted(level.label, Math.max(band - 6, 44)),
  }));
  return { place, ticks: thinned(ticks) };
}

function haveRoom(ticks: Tick[]): boolean {
  const room = ([a, b]: [Tick, Tick]): number =>
    b.pixel - a.pixel - ((a.text.length + b.text.length) * CHARACTER_WIDTH) / 2;
  return (min(pairs(ticks), room) ?? 4) >= 4;
}

function thinned(ticks: Tick[]): Tick[] {
  return haveRoom(ticks) ? ticks : thinned(ticks.filter((_, index) => index % 2 === 0));
}

export function widestOf(texts: string[]): number {
  return (max(texts, (text) => text.length) ?? 0) * CHARACTER_WIDTH;
}

export function gridLines(box: Box, up: Tick[], across: Tick[]): Mark {
  const path = [
    ...up.map(({ pixel }) => `M${at(box.left, Math.round(pixel) + 0.5)}H${box.right}`),
    ...across.map(({ pixel }) => `M${at(Math.round(pixel) + 0.5, box.top)}V${box.bottom}`),
  ].join("");
  return { path, ink: "neutral", opacity: 0.1, strokeWidth: 1 };
}

export function axisWords(box: Box, up: Tick[], across: Tick[], title: string): Word[] {
  return [
    ...up.map(({ pixel, text }): Word => ({ text, x: box.left - 6, y: pixel, anchor: "end" })),
    ...across.map(
      ({ pixel, text }): Word => ({ text, x: pixel, y: box.bottom + 12, anchor: "middle" }),
    ),
    { text: title, x: (box.left + box.right) / 2, y: box.bottom + 28, anchor: "middle" },
  ];
}
