import { type ReactElement, useLayoutEffect, useRef } from "react";
import { UNSAFE_PortalProvider as PortalProvider } from "react-aria";
import { createRoot } from "react-dom/client";
import { enableShadowDOM } from "react-stately/private/flags/flags";
import { useStore } from "zustand";
import { ThemeContext } from "../figure/theme.ts";
import { loadDeferred } from "../figure/widgets/deferred.ts";
import { afterNextPaint } from "../figure/widgets/paint.ts";
import { messageOf } from "../sim/input-error.ts";
import type { Workers } from "../worker/browser.ts";
import { Card } from "./Card.tsx";
import { watchHostTheme } from "./host-theme.ts";
import { createPresenter, type Presenter } from "./presenter.ts";
import type { Mounted, Owner } from "./protocol.ts";
import { STYLES } from "./styles.ts";

export { startEngine } from "./engine.ts";

// React Aria then looks for the focus, and for an event's target, inside shadow roots.
enableShadowDOM();

/** Puts a figure into the element's shadow root, after the slot that shows its fallback. */
export function mount(engine: Workers, owner: Owner): Mounted {
  const { shadow } = owner;
  const presenter = createPresenter(engine, owner);
  if (!shadow.adoptedStyleSheets.includes(STYLES)) shadow.adoptedStyleSheets.push(STYLES);
  const probe = watchHostTheme(shadow, (hostTheme) => presenter.store.setState({ hostTheme }));
  const container = shadow.appendChild(document.createElement("div"));
  container.className = "isolated";
  const root = createRoot(container, {
    onUncaughtError: (error) => owner.onError(messageOf(error)),
  });
  shadow.addEventListener("keydown", keepFromHost);
  root.render(<Embed {...{ presenter, owner }} />);
  return {
    ...presenter,
    dispose() {
      presenter.dispose();
      root.unmount();
      container.remove();
      probe.remove();
    },
  };
}

/** A site cannot see that an input in here has the focus, and would take its keys for shortcuts. */
function keepFromHost(event: Event): void {
  const { key, ctrlKey, metaKey } = event as KeyboardEvent;
  if (key !== "Tab" && key !== "Escape" && !ctrlKey && !metaKey) event.stopPropagation();
}

function Embed({ presenter, owner }: { presenter: Presenter; owner: Owner }): ReactElement {
  const { presented, hasPicture, failure, ...themes } = useStore(presenter.store);
  const theme = themes.theme === "auto" ? themes.hostTheme : themes.theme;
  const overlays = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const slot = owner.shadow.querySelector("slot");
    if (!slot) return;
    slot.hidden = hasPicture;
    slot.classList.toggle("failed", failure !== undefined);
    return () => {
      slot.hidden = false;
    };
  }, [owner, hasPicture, failure]);

  useLayoutEffect(() => {
    if (!hasPicture) return;
    afterNextPaint()
      .then(loadDeferred)
      .catch((error: unknown) => owner.onError(messageOf(error)));
  }, [owner, hasPicture]);

  useLayoutEffect(() => overlays.current?.showPopover(), []);

  return (
    <ThemeContext value={theme}>
      <div className="cwndlab surface" data-theme={theme}>
        {failure && (
          <p className="failure" role="alert">
            This figure could not be shown. {failure}
          </p>
        )}
        <PortalProvider getContainer={() => overlays.current}>
          {presented && (
            <Card {...presented} site={owner.site} isDrawn={hasPicture} onReset={presenter.reset} />
          )}
        </PortalProvider>
        <div ref={overlays} className="cwndlab overlays" data-theme={theme} popover="manual" />
      </div>
    </ThemeContext>
  );
}
