import { Download } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { saveScenario } from "../sharing/save.ts";
import { useWorkbench } from "../workbench/context.ts";

export function ExportMenu(): ReactElement {
  const { store } = useWorkbench();
  return (
    <Button className="button quiet" onPress={() => saveScenario(store.getState().scenario)}>
      <Download aria-hidden />
      <span className="wide-only">Save</span>
    </Button>
  );
}
