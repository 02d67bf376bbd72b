import { lazy, type ReactElement, Suspense } from "react";
import { useStore } from "zustand";
import { EditorContext } from "../figure/editor.ts";
import { SweepContext } from "../figure/sweep/sweeping.ts";
import { ThemeContext } from "../figure/theme.ts";
import { Header } from "./Header.tsx";
import { Notice } from "./Notice.tsx";
import { navigation } from "./navigation.ts";
import { PlaygroundContext } from "./playground/context.ts";
import type { Playground } from "./playground/playground.ts";
import { Settings } from "./playground/Settings.tsx";
import { Stage } from "./playground/Stage.tsx";
import { useTheme } from "./use-theme.ts";
import "./app.css";
import "./playground/flow-card.css";
import "./playground/settings.css";
import "./playground/stage.css";
import "./sharing/sharing.css";

const Papers = lazy(async () => ({ default: (await import("./papers/Papers.tsx")).Papers }));

export function App({ playground }: { playground: Playground }): ReactElement {
  const [theme, toggleTheme] = useTheme();
  const place = useStore(navigation);
  return (
    <PlaygroundContext value={playground}>
      <EditorContext value={playground.store}>
        <ThemeContext value={theme}>
          <div className="page">
            <Header theme={theme} onToggleTheme={toggleTheme} />
            <Notice />
            {place.page === "papers" ? (
              <Suspense>
                <Papers id={place.paper} />
              </Suspense>
            ) : (
              <SweepContext value={playground.sweepThis}>
                <Stage />
                <Settings />
              </SweepContext>
            )}
          </div>
        </ThemeContext>
      </EditorContext>
    </PlaygroundContext>
  );
}
