import { type FormEvent, type ReactElement, useState } from "react";
import {
  Button,
  DropZone,
  FileTrigger,
  Heading,
  Input,
  isFileDropItem,
  TextField,
} from "react-aria-components";
import { Problem } from "../../figure/widgets/Problem.tsx";
import { messageOf } from "../../sim/input-error.ts";
import { fileNamedBy, readScenario, toFileFragment } from "../../sim/link.ts";
import type { AnyScenario } from "../../sim/types.ts";
import { useLab } from "../lab-context.ts";
import { readLink } from "./hosted.ts";
import { readText } from "./read-text.ts";

export function OpenSheet({ onOpened }: { onOpened(): void }): ReactElement {
  const { open } = useLab();
  const [pasted, setPasted] = useState("");
  const [problem, setProblem] = useState<string>();

  async function tryToOpen(
    source: string,
    read: () => AnyScenario | Promise<AnyScenario>,
  ): Promise<void> {
    try {
      open(await read());
      onOpened();
    } catch (error) {
      setProblem(`${source} could not be opened. ${messageOf(error)}`);
    }
  }
  const openFile = (file: File | null | undefined): unknown =>
    file && tryToOpen(file.name, async () => readScenario(await readText(file)));
  const openPasted = (event: FormEvent): void => {
    event.preventDefault();
    void tryToOpen("That", () => readPasted(pasted.trim()));
  };

  return (
    <>
      <Heading level={2}>Open a scenario</Heading>
      <form className="paste" onSubmit={openPasted}>
        <TextField
          className="entry"
          aria-label="Link"
          value={pasted}
          onChange={setPasted}
          autoFocus
        >
          <Input placeholder="Paste a link, or a file's address" autoComplete="off" />
        </TextField>
        <Button type="submit" className="button primary" isDisabled={pasted.trim() === ""}>
          Open link
        </Button>
      </form>
      <DropZone
        className="drop-zone"
        aria-label="Drop a scenario file"
        onDrop={async ({ items }) => openFile(await items.find(isFileDropItem)?.getFile())}
      >
        <FileTrigger onSelect={(files) => openFile(files?.item(0))}>
          <Button className="button outlined">Choose a file</Button>
        </FileTrigger>
        <span className="note">or drop one here</span>
      </DropZone>
      <Problem text={problem} />
    </>
  );
}

/** A scenario's JSON, a link of either kind, or the address of a hosted file. */
async function readPasted(text: string): Promise<AnyScenario> {
  if (/^https?:\/\/[^#\s]+$/i.test(text) && !text.includes("%23v")) {
    return readLink(toFileFragment(text));
  }
  const namesFile = !text.includes("{") && fileNamedBy(text) !== undefined;
  return namesFile ? readLink(text) : readScenario(text);
}
