// A class's links, as a spreadsheet or a course platform saves them.

import { greatest } from "d3";
import Papa from "papaparse";
import { InputError } from "../input-error.ts";
import { checkFileSize } from "../scenario-file.ts";

const MOST_ROWS = 20_000;
const MOST_STRAY_QUOTES = 50;
/** To its closing word, or to the end of the cell if it has lost that. */
const LINK = /(?:#|%23)v\d+\..*?(?:\.end|$)/gs;
const FULL_NAME = /^((full|student|your|display)[\s_-]*)?name$|^student$/i;
const NAME_PART = /^(first|given|last|family|sur|fore)[\s_-]*name$/i;
const IDENTITY = /name|student|user|mail|login|identifier|\bid\b|_id$|number/i;

export interface HandIn {
  /** As a spreadsheet numbers it. */
  row: number;
  name: string;
  /** False if the list has only an address or a number for the student. */
  isNamed: boolean;
  /** Its cells under the `identityColumns`. */
  identity: string[];
  /** The different links in the row. There should be one. */
  links: string[];
}

export interface HandIns {
  /** Those that a course platform needs to take the marks back, such as an email address. */
  identityColumns: string[];
  handIns: HandIn[];
}

export function parseHandIns(text: string): HandIns {
  checkFileSize(text.length);
  const rows = cellsOf(text)
    .map((cells, at) => ({ row: at + 1, cells: cells.map((cell) => cell.trim()) }))
    .filter(({ cells }) => cells.some(Boolean));
  if (rows.length > MOST_ROWS)
    throw new InputError(`It has ${rows.length} rows. Allowed: ${MOST_ROWS}`);
  const firstLink = rows.findIndex(({ cells }) => linksIn(cells).length > 0);
  if (firstLink < 0) {
    throw new InputError(
      "No cell holds a cwndlab link. Allowed: a CSV with a row for each student, and the link in any column",
    );
  }
  const above = rows.slice(0, firstLink);
  const headerAt = above.findIndex(({ cells }) => cells.some((cell) => isHeading(cell)));
  const header = rows[headerAt]?.cells ?? [];
  const columnsLike = (pattern: RegExp): number[] =>
    [...header.keys()].filter(
      (at) => pattern.test(header[at] ?? "") && !/link|url/i.test(header[at] ?? ""),
    );
  const [whole, parts] = [columnsLike(FULL_NAME).slice(0, 1), columnsLike(NAME_PART)];
  const named = parts.length > 1 || whole.length === 0 ? parts : whole;
  const others = columnsLike(IDENTITY).filter((at) => !named.includes(at));
  const handIns = rows.slice(headerAt + 1).map(({ row, cells }) => {
    const under = (columns: number[]): string[] => columns.map((at) => cells[at] ?? "");
    const firstText = cells.find((cell) => cell && linksIn([cell]).length === 0);
    const name = under(named.length > 0 ? named : others.slice(0, 1))
      .join(" ")
      .trim();
    return {
      row,
      name: name || (firstText ?? ""),
      isNamed: (named.length > 0 || others.length === 0) && !/[@\d]/.test(name),
      identity: under(others),
      links: linksIn(cells),
    };
  });
  return { identityColumns: others.map((at) => header[at] ?? ""), handIns };
}

function isHeading(cell: string): boolean {
  return (
    !cell.includes("@") &&
    /\b(name|surname|student|user(name)?|e-?mail|id|link|url)\b/i.test(cell.replaceAll("_", " "))
  );
}

function linksIn(cells: string[]): string[] {
  return [...new Set(cells.flatMap((cell) => cell.match(LINK) ?? []))];
}

function cellsOf(text: string): string[][] {
  const lines = text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  // Excel's own hint, which it does not count as a row.
  const [hint = "", hinted] = lines.match(/^sep=(.)\n/i) ?? [];
  let rest = lines.slice(hint.length);
  for (let mended = 0; mended <= MOST_STRAY_QUOTES; mended++) {
    const { data, errors } = Papa.parse<string[]>(rest, { delimiter: hinted ?? delimiterOf });
    const stray = errors.find(({ type }) => type === "Quotes")?.index;
    if (stray === undefined) return data;
    // Left in, it would swallow the rows after its own.
    rest = rest.slice(0, stray - 1) + rest.slice(stray);
  }
  throw new InputError(`Over ${MOST_STRAY_QUOTES} of its cells have a quote that is never closed.`);
}

/** Names hold commas, and blank rows mislead a count of columns. What stands beside a link does not. */
function delimiterOf(text: string): string {
  const bare = text
    .replace(/"[^"\n]*"/g, (cell) => (cell.match(LINK) ? "#v1." : ""))
    .replace(/&#?\w+;/g, "");
  const lines = bare.split("\n").filter((line) => line.match(LINK));
  const uses = (mark: string): number => lines.filter((line) => line.includes(mark)).length;
  const commonest = greatest(["\t", ";", ","], uses) ?? ",";
  return uses(commonest) > 0 ? commonest : ",";
}
