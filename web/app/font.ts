import interUrl from "@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?url";

const INTER = new FontFace("Inter", `url("${interUrl}")`, { weight: "100 900", display: "swap" });

/** Until it has come, text is in app.css's stand-in, which is of the same width. */
export function loadFont(): void {
  document.fonts.add(INTER);
}
