import { FolderOpen } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { DialogTrigger, Sheet } from "../../figure/widgets/overlays.tsx";
import { useSheets } from "./use-sheets.ts";

export function OpenDialog(): ReactElement {
  const sheets = useSheets();
  return (
    <DialogTrigger>
      <Button className="button quiet">
        <FolderOpen aria-hidden />
        <span className="wide-only">Open</span>
      </Button>
      {sheets && (
        <Sheet placement="bottom end" className="sheet">
          {(close) => <sheets.OpenSheet onOpened={close} />}
        </Sheet>
      )}
    </DialogTrigger>
  );
}
