import type { ReactElement, ReactNode } from "react";
import { Button, Dialog, DialogTrigger, Popover } from "react-aria-components";

export interface HelpProps {
  label: string;
  symbol?: string;
  text: string | undefined;
  /** What can be done with the thing that it explains. */
  children?: ReactNode;
}

export function Help({ label, symbol, text, children }: HelpProps): ReactElement {
  return (
    <DialogTrigger>
      <Button className="help" aria-label={`About ${label}`}>
        <span>{label}</span> {symbol && <var>{symbol}</var>}
      </Button>
      <Popover className="popover" placement="bottom start">
        <Dialog className="help-text" aria-label={label}>
          {text?.replaceAll("`", "")}
          {children}
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
