import theme from "../figure/theme.css?inline";
import widgets from "../figure/widgets/widgets.css?inline";
import embed from "./embed.css?inline";

const parts = import.meta.glob<string>(
  ["../figure/**/*.css", "!../figure/theme.css", "!../figure/widgets/*"],
  { query: "?inline", import: "default", eager: true },
);

/** Every figure's shadow root adopts this one sheet. */
export const STYLES = new CSSStyleSheet();
STYLES.replaceSync([theme, ...Object.values(parts), widgets, embed].join("\n"));
