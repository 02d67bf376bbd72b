import { FolderOpen } from "lucide-react";
import { type FormEvent, type ReactElement, useState } from "react";
import {
  Button,
  Dialog,
  DialogTrigger,
  DropZone,
  FileTrigger,
  Heading,
  Input,
  isFileDropItem,
  Popover,
  TextField,
} from "react-aria-components";
import { Problem } from "../../figure/widgets/Problem.tsx";
import { messageOf } from "../../sim/input-error.ts";
import { readScenario } from "../../sim/link.ts";
import type { AnyScenario } from "../../sim/types.ts";
import { useLab } from "../lab-context.ts";
import { readText } from "./read-text.ts";

export function OpenDialog(): ReactElement {
  return (
    <DialogTrigger>
      <Button className="button quiet">
        <FolderOpen aria-hidden />
        <span className="wide-only">Open</span>
      </Button>
      <Popover className="popover" placement="bottom end">
        <Dialog className="sheet">{({ close }) => <Sources onOpened={close} />}</Dialog>
      </Popover>
    </DialogTrigger>
  );
}

function Sources({ onOpened }: { onOpened(): void }): ReactElement {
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
    void tryToOpen("That", () => readScenario(pasted));
  };

  return (
    <>
      <Heading slot="title" level={2}>
        Open a scenario
      </Heading>
      <form className="paste" onSubmit={openPasted}>
        <TextField
          className="entry"
          aria-label="Link"
          value={pasted}
          onChange={setPasted}
          autoFocus
        >
          <Input placeholder="Paste a link from any address" autoComplete="off" />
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
