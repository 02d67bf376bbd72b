import type { ReactElement } from "react";
import { Menu, MenuItem, type MenuProps, Popover } from "react-aria-components";
import type { Choice } from "../../../sim/schema.ts";
import { ChoiceText } from "./ChoiceText.tsx";

export type ChoiceMenuProps<Id extends string> = { choices: Choice<Id>[] } & (
  | { onPick(id: Id): void }
  | { checked: Id[]; mayBeEmpty?: boolean; onCheck(ids: Id[]): void }
);

export function ChoiceMenu<Id extends string>(props: ChoiceMenuProps<Id>): ReactElement {
  const ids = props.choices.map(({ id }) => id);
  const behaviour: MenuProps<Choice> =
    "onPick" in props
      ? { onAction: (id) => props.onPick(id as Id) }
      : {
          selectionMode: "multiple",
          disallowEmptySelection: !props.mayBeEmpty,
          // Escape closes the menu, and must not clear it.
          escapeKeyBehavior: "none",
          selectedKeys: props.checked,
          onSelectionChange: (keys) =>
            props.onCheck(ids.filter((id) => keys === "all" || keys.has(id))),
        };
  return (
    <Popover className="popover" placement="bottom start">
      <Menu
        className="choices"
        data-actions={"onPick" in props}
        items={props.choices}
        {...behaviour}
      >
        {(choice) => (
          <MenuItem className="choice" textValue={choice.label}>
            <ChoiceText {...choice} />
          </MenuItem>
        )}
      </Menu>
    </Popover>
  );
}
