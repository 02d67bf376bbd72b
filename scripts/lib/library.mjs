/**
 * The built library, as users get it.
 * @type {typeof import("../../web/node.ts")}
 */
export const cwndlab = await import(new URL("../../dist/lib/node.js", import.meta.url).href);
