import type { ReactElement } from "react";
import { EditorContext } from "../figure/editor.ts";
import { ThemeContext } from "../figure/theme.ts";
import { Header } from "./Header.tsx";
import { Notice } from "./Notice.tsx";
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

export function App({ playground }: { playground: Playground }): ReactElement {
  const [theme, toggleTheme] = useTheme();
  return (
    <PlaygroundContext value={playground}>
      <EditorContext value={playground.store}>
        <ThemeContext value={theme}>
          <div className="page">
            <Header theme={theme} onToggleTheme={toggleTheme} />
            <Notice />
            <Stage />
            <Settings />
          </div>
        </ThemeContext>
      </EditorContext>
    </PlaygroundContext>
  );
}
