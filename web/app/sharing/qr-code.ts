import { encode } from "uqr";

/** What the largest QR code holds, with the least error correction. */
export const MOST_QR_BYTES = 2953;

export interface QrCode {
  /** Its side in modules, with the quiet zone that a scanner needs. */
  size: number;
  /** The dark modules, for an SVG. */
  path: string;
}

/** Nothing if the link is too long for one. */
export function qrCodeOf(link: string): QrCode | undefined {
  if (new TextEncoder().encode(link).length > MOST_QR_BYTES) return undefined;
  // A screen is never smudged, and less correction makes larger modules.
  const { size, data } = encode(link, { ecc: "L", border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return { size, path: squares.join("") };
}
