import { copyFileSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../../scripts/lib/shell.mjs";
import { BASE, SITE } from "./portable.ts";

/** The project's files that pages link to. Paths are from the project's root. */
export class FileLinks {
  readonly #copies = new Map<string, string>();

  /** What is in public/ is in the site already. Anything else is copied into the manual. */
  hrefOf(file: string): string {
    if (file.startsWith("public/")) return SITE + file.slice("public/".length);
    // Some hosts hide folders whose names begin with a dot.
    const copy = `files/${file.replace(/^docs\/(\.vitepress\/)?/, "")}`;
    this.#copies.set(file, copy);
    return BASE + copy;
  }

  copyTo(folder: string): void {
    for (const [file, copy] of this.#copies) {
      mkdirSync(dirname(join(folder, copy)), { recursive: true });
      copyFileSync(join(root, file), join(folder, copy));
    }
  }
}
