import { Redo2, Undo2 } from "lucide-react";
import { type ReactElement, useEffect } from "react";
import { IconButton } from "../../figure/widgets/IconButton.tsx";
import { useWorkbench, useWorkbenchState } from "./context.ts";

export function UndoRedo(): ReactElement {
  const { undo, redo } = useWorkbench().store.getState();
  const canUndo = useWorkbenchState((state) => state.past.length > 0);
  const canRedo = useWorkbenchState((state) => state.future.length > 0);

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.key.toLowerCase();
      // Text that is being typed has an undo of its own.
      const isTyping = (event.target as Element).closest('[data-typing="true"], [role="dialog"]');
      if (!(event.ctrlKey || event.metaKey) || isTyping || (key !== "z" && key !== "y")) return;
      event.preventDefault();
      if (key === "y" || event.shiftKey) redo();
      else undo();
    };
    addEventListener("keydown", onKeyDown, { capture: true });
    return () => removeEventListener("keydown", onKeyDown, { capture: true });
  }, [undo, redo]);

  return (
    <div className="tool-group">
      <IconButton label="Undo" icon={Undo2} isDisabled={!canUndo} onPress={undo} />
      <IconButton label="Redo" icon={Redo2} isDisabled={!canRedo} onPress={redo} />
    </div>
  );
}
