// Slips that leave a script valid, but silently doing nothing.

import { SCRIPT_NAMES } from "./script-names.ts";

const ACK_NAMES = SCRIPT_NAMES.flatMap(([name]) => name.match(/^ack\.(\w+)/)?.[1] ?? []);

export function hintsFor(source: string): string[] {
  const code = source.replace(/\/\/.*|\/\*.*?\*\//g, "");
  const unknown = [...code.matchAll(/\back\.(\w+)/g)]
    .map(([, name = ""]) => name)
    .find((name) => !ACK_NAMES.includes(name));
  const meant = ACK_NAMES.find((name) =>
    name.toLowerCase().includes(unknown?.toLowerCase() ?? "?"),
  );
  return [
    unknown &&
      `An ACK has no ${unknown}. ${meant ? `Did you mean ack.${meant}?` : "The list below has its names."}`,
    !/\b(windowPackets|pacingMbps)\s*([-+*/]*=(?!=)|\+\+|--)/.test(code) &&
      "Nothing sets flow.windowPackets, so the window never moves.",
    !/\bonAck\b/.test(code) && "There is no onAck(flow, ack), so ACKs change nothing.",
    !/\bonCongestion\b/.test(code) &&
      "There is no onCongestion(flow, signal), so losses change nothing.",
  ].flatMap((hint) => hint || []);
}
