import type { ReactElement } from "react";
import type { ChoiceMenuProps } from "./loaded/ChoiceMenu.tsx";
import { useLoaded } from "./use-loaded.ts";

/** The menu for a `MenuTrigger`: of actions, or of things to tick. */
export function ChoiceMenu<Id extends string>(
  props: ChoiceMenuProps<Id>,
): ReactElement | undefined {
  const loaded = useLoaded();
  return loaded && <loaded.ChoiceMenu {...props} />;
}
