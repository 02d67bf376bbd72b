import type { ReactElement } from "react";
import Markdown, { type Components } from "react-markdown";

const Heading: Components["h1"] = ({ children }) => <h3>{children}</h3>;
const COMPONENTS: Components = {
  ...{ h1: Heading, h2: Heading, h4: Heading, h5: Heading, h6: Heading },
  a: ({ href, children }) =>
    href ? (
      <a href={href} target="_blank" rel="noreferrer">
        {children}
      </a>
    ) : (
      children
    ),
  // A picture would tell its host who opened the link.
  img: ({ alt }) => alt,
};

/** A stranger's Markdown. HTML in it stays text, and a link that could run is no link. */
export function Prose({ text }: { text: string }): ReactElement {
  return (
    <div className="prose">
      <Markdown components={COMPONENTS}>{isTooDeep(text) ? asCode(text) : text}</Markdown>
    </div>
  );
}

/** Hundreds of nested quotes or lists would overflow the parser's stack. */
function isTooDeep(text: string): boolean {
  return /(?:[>*+\-_[][ \t]*|\d[.)][ \t]+){200}/.test(text);
}

function asCode(text: string): string {
  return text.replace(/^/gm, "    ");
}
