/**
 * Moves labels apart as little as it can, keeping their order, within 0 to `height`.
 * Returns none if they cannot all fit.
 */
export function spreadLabels<T extends { y: number }>(
  labels: T[],
  gap: number,
  height: number,
): T[] {
  if (labels.length * gap > height) return [];
  const placed = labels.map((label) => ({ ...label })).sort((a, b) => a.y - b.y);
  let limit = gap / 2;
  for (const label of placed) {
    label.y = Math.max(label.y, limit);
    limit = label.y + gap;
  }
  limit = height - gap / 2;
  for (const label of placed.toReversed()) {
    label.y = Math.min(label.y, limit);
    limit = label.y - gap;
  }
  return placed;
}
