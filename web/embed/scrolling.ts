const AT_REST_MS = 150;

let lastScrollMs = Number.NEGATIVE_INFINITY;

// Capturing, since a scroll within an element does not bubble.
addEventListener(
  "scroll",
  () => {
    lastScrollMs = performance.now();
  },
  { capture: true, passive: true },
);

/** At once, unless the page is being scrolled. */
export async function scrollingAtRest(): Promise<void> {
  while (performance.now() - lastScrollMs < AT_REST_MS) {
    await new Promise((resolve) => setTimeout(resolve, AT_REST_MS));
    // On a busy page the timer may fire before the frame that brings the next scroll.
    await new Promise(requestAnimationFrame);
  }
}
