import { Link } from "lucide-react";
import type { ReactElement } from "react";
import { Button } from "react-aria-components";
import { Pending } from "../../figure/widgets/overlays.tsx";
import { useSheets } from "./use-sheets.ts";

const BUTTON = (
  <Button className="button primary">
    <Link aria-hidden />
    <span className="wide-only">Share</span>
  </Button>
);

export function ShareDialog(): ReactElement {
  const sheets = useSheets();
  return sheets ? <sheets.Share>{BUTTON}</sheets.Share> : <Pending>{BUTTON}</Pending>;
}
