// QuickJS keeps no line for a loop's jump, so an interrupted loop would be blamed on whatever
// came before it. Each loop is made to note its own.

import { type Node, parse, type Statement } from "acorn";
import { full } from "acorn-walk";

/** A global of the sandbox. runtime.js clears it before each call. */
export const LOOP_LINE = "$loopLine";

const LOOP = /^(For|ForIn|ForOf|While|DoWhile)Statement$/;

/** The source with its lines where they were. It must be known to compile. */
export function withLoopLines(source: string): string {
  const insertions: [at: number, text: string][] = [];
  const program = parse(source, { ecmaVersion: "latest", locations: true });
  full(program, (node: Node) => {
    if (!LOOP.test(node.type)) return;
    const { body } = node as Node & { body: Statement };
    insertions.push([body.start, `{${LOOP_LINE}=${node.loc?.start.line};`], [body.end, "}"]);
  });
  return insertions
    .sort(([a], [b]) => b - a)
    .reduce((text, [at, inserted]) => text.slice(0, at) + inserted + text.slice(at), source);
}
