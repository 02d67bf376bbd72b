// What an author pastes into a page. A scenario's words are a stranger's, so all are escaped.

import { joinList, NETWORK, type Part, type ThemeChoice } from "../../embed/choices.ts";
import { fileStem } from "./save.ts";

export interface EmbedChoices {
  /** Without these, the scenario's own. */
  plots?: string[];
  controls?: string[];
  hide: Part[];
  autoplay: boolean;
  theme: ThemeChoice;
}

export interface Shared {
  /** The playground's address. */
  site: string;
  fragment: string;
  title: string;
}

export function scriptSnippet({ site, fragment, title }: Shared, choices: EmbedChoices): string {
  const link = escapeHtml(site + fragment);
  const attributes = attributesOf(choices).map(([name, value]) =>
    name === "autoplay" ? ` ${name}` : ` ${name}="${escapeHtml(value)}"`,
  );
  // Markdown leaves a div alone, but would take an unknown element for part of a paragraph.
  return [
    `<script src="${escapeHtml(fileAt(site, "embed.js"))}" defer></script>`,
    `<div><cwnd-lab${attributes.join("")} src="${link}">`,
    `  <a href="${link}">${escapeHtml(oneLine(title))}</a>`,
    "</cwnd-lab></div>",
  ].join("\n");
}

export function frameAddress({ site, fragment }: Shared, choices: EmbedChoices): string {
  const query = new URLSearchParams(attributesOf(choices))
    .toString()
    .replace("autoplay=", "autoplay");
  return `${fileAt(site, "embed.html")}${query && `?${query}`}${fragment}`;
}

export function frameSnippet(shared: Shared, choices: EmbedChoices, height: number): string {
  const title = escapeHtml(oneLine(shared.title));
  const src = escapeHtml(frameAddress(shared, choices));
  return `<iframe title="${title}" width="100%" height="${height}" style="border: 0" loading="lazy" src="${src}"></iframe>`;
}

export function markdownSnippet({ site, fragment, title }: Shared, image: string): string {
  const alt = oneLine(title).replace(/[\\[\]`*_<>&|~$!{}]/g, "\\$&");
  return `[![${alt}](${markdownAddress(image)})](${markdownAddress(site + fragment)})`;
}

/** Draws the picture that the Markdown names. */
export function plotCommand(shared: Shared, choices: EmbedChoices, image: string): string {
  const flags = [
    ...(choices.plots ? [`--plots ${choices.plots.filter((it) => it !== NETWORK)}`] : []),
    ...(choices.theme === "dark" ? ["--theme dark"] : []),
    ...choices.hide.filter((it) => it === "title" || it === "caption").map((it) => `--no-${it}`),
  ];
  const link = (shared.site + shared.fragment).replaceAll("'", "%27");
  return ["cwndlab plot", ...flags, `-o ${image}`, `'${link}'`].join(" ");
}

/** As the page names the files that it saves. */
export function imageName(title: string): string {
  return `${fileStem(title)}.svg`;
}

function attributesOf({
  plots,
  controls,
  hide,
  autoplay,
  theme,
}: EmbedChoices): [string, string][] {
  const all = {
    plots: plots && joinList(plots),
    controls: controls && joinList(controls),
    hide: hide.length > 0 ? joinList(hide) : undefined,
    theme: theme === "auto" ? undefined : theme,
    autoplay: autoplay ? "" : undefined,
  };
  return Object.entries(all).filter((entry): entry is [string, string] => entry[1] !== undefined);
}

/** An address that was typed may lack its last slash. */
function fileAt(site: string, name: string): string {
  const folder = new URL(site);
  if (!/(\/|\.html?)$/.test(folder.pathname)) folder.pathname += "/";
  return new URL(name, folder).href;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Braces too, which a site's templates would act on. */
function escapeHtml(text: string): string {
  return text.replace(/[&<>"{}]/g, (it) => ENTITIES[it] ?? `&#${it.charCodeAt(0)};`);
}

function markdownAddress(address: string): string {
  return address.replace(/[()<>\\ ]/g, (it) => `%${it.charCodeAt(0).toString(16).toUpperCase()}`);
}
