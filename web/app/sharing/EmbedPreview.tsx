import { type ReactElement, type SyntheticEvent, useEffect, useState } from "react";

interface EmbedPreviewProps {
  /** Of this site's own embed.html. */
  address: string;
  height: number;
  onHeight(pixels: number): void;
}

/** The real iframe. It is of this origin, so the height that its figure needs can be read. */
export function EmbedPreview({ address, height, onHeight }: EmbedPreviewProps): ReactElement {
  // A frame that went to a new address would add to the browser's history. So only its figure changes.
  const [first] = useState(address);
  const [figure, setFigure] = useState<HTMLElement>();

  useEffect(() => {
    if (!figure) return;
    const { searchParams, hash } = new URL(address);
    searchParams.set("src", hash);
    for (const name of figure.getAttributeNames()) {
      if (!searchParams.has(name)) figure.removeAttribute(name);
    }
    for (const [name, value] of searchParams) figure.setAttribute(name, value);
  }, [figure, address]);

  useEffect(() => {
    if (!figure) return;
    const observer = new ResizeObserver(() => {
      const card = figure.shadowRoot?.querySelector('[data-drawn="true"]');
      if (card) onHeight(Math.ceil(card.getBoundingClientRect().height));
    });
    observer.observe(figure);
    return () => observer.disconnect();
  }, [figure, onHeight]);

  function onLoad({ currentTarget }: SyntheticEvent<HTMLIFrameElement>): void {
    const page = currentTarget.contentDocument;
    // Otherwise the figure would stretch to whatever height the frame has.
    page?.body.style.setProperty("min-height", "0");
    page?.documentElement.style.setProperty("overflow", "hidden");
    setFigure(page?.querySelector<HTMLElement>("cwnd-lab") ?? undefined);
  }

  return <iframe title="Preview" src={first} height={height} onLoad={onLoad} />;
}
