// Highlighting by class, since a strict host allows no style attributes. manual.css has the colours.

import type { MarkdownOptions } from "vitepress";

type Transformer = NonNullable<MarkdownOptions["codeTransformers"]>[number];

const SCOPES = {
  comment: ["comment", "punctuation.definition.comment"],
  string: ["string.quoted", "string.template"],
  constant: ["constant.numeric", "constant.language", "constant.other.option"],
  keyword: ["keyword.control", "storage", "entity.name.tag", "entity.name.command"],
  name: ["support.type.property-name", "entity.other.attribute-name"],
};

export const CODE_THEME = {
  name: "cwndlab",
  fg: "var(--text)",
  bg: "var(--panel)",
  settings: Object.entries(SCOPES).map(([name, scope]) => ({
    scope,
    settings: { foreground: `var(--code-${name})` },
  })),
};

export const classesForColours: Transformer = {
  span({ properties }) {
    properties.class = String(properties.style).match(/--(code-\w+)/)?.[1];
    delete properties.style;
  },
};
