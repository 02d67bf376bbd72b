/** A plot is measured in one frame and drawn in the next. This waits until that is on the screen. */
export async function afterNextPaint(): Promise<void> {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
}
