import { X } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../figure/widgets/IconButton.tsx";
import { useWorkbench, useWorkbenchState } from "./workbench/context.ts";

/** A problem that belongs to no one control, such as a broken link. */
export function Notice(): ReactElement | null {
  const { store } = useWorkbench();
  const notice = useWorkbenchState((state) => state.notice);
  return notice ? (
    <div className="notice">
      <p role="alert">{notice}</p>
      <IconButton label="Dismiss" icon={X} onPress={() => store.setState({ notice: undefined })} />
    </div>
  ) : null;
}
