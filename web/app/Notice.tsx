import { X } from "lucide-react";
import type { ReactElement } from "react";
import { IconButton } from "../figure/widgets/IconButton.tsx";
import { usePlayground, useScenarioState } from "./playground/context.ts";

/** A problem that belongs to no one control, such as a broken link. */
export function Notice(): ReactElement | null {
  const { store } = usePlayground();
  const notice = useScenarioState((state) => state.notice);
  return notice ? (
    <div className="notice">
      <p role="alert">{notice}</p>
      <IconButton label="Dismiss" icon={X} onPress={() => store.setState({ notice: undefined })} />
    </div>
  ) : null;
}
