import { version } from "../../package.json";

export const VERSION: string = version;

/** How a table, a figure or a file names what made it. */
export const MADE_BY = `cwndlab ${VERSION}`;

export interface Versioned {
  /** The version of cwndlab that computed it, such as `"0.1.0"`. */
  cwndlabVersion: string;
}
