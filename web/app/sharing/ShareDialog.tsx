import { Check, Link } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";
import {
  Button,
  Dialog,
  DialogTrigger,
  Heading,
  Input,
  Popover,
  TextField,
} from "react-aria-components";
import { useStore } from "zustand";
import { refusalOf } from "../../figure/editor.ts";
import { Problem } from "../../figure/widgets/Problem.tsx";
import { TextEntry } from "../../figure/widgets/TextEntry.tsx";
import { siteAddress, toFragment, toLink } from "../../sim/link.ts";
import { preferences } from "../preferences.ts";
import { useWorkbenchState } from "../workbench/context.ts";
import { isLocal } from "./local-address.ts";
import { saveScenario } from "./save.ts";

export function ShareDialog(): ReactElement {
  return (
    <DialogTrigger>
      <Button className="button primary">
        <Link aria-hidden />
        Share
      </Button>
      <Popover className="popover" placement="bottom end">
        <Dialog className="sheet">
          <LinkOrFile />
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}

function LinkOrFile(): ReactElement {
  const scenario = useWorkbenchState((state) => state.committed);
  const problem = refusalOf(() => toFragment(scenario));
  if (!problem) return <SharedLink />;
  return (
    <>
      <Heading slot="title" level={2}>
        Share it as a file
      </Heading>
      <p className="note warning">{problem}</p>
      <Button className="button outlined" onPress={() => saveScenario(scenario)}>
        Save the file
      </Button>
    </>
  );
}

/** Copies the link as soon as it is shown, and again if the address changes. */
function SharedLink(): ReactElement {
  const scenario = useWorkbenchState((state) => state.committed);
  const publicAddress = useStore(preferences, (stored) => stored.publicAddress);
  const isHereLocal = isLocal(location.href);
  const link = toLink(scenario, (isHereLocal && publicAddress) || location.href);

  const [copied, setCopied] = useState<string>();
  useEffect(() => {
    // Without a secure origin or permission there is no clipboard, and the box below must do.
    navigator.clipboard?.writeText(link).then(
      () => setCopied(link),
      () => undefined,
    );
  }, [link]);

  return (
    <>
      <Heading slot="title" level={2} aria-live="polite">
        {copied === link && <Check aria-hidden />}
        {copied === link ? "Link copied" : "Copy this link"}
      </Heading>
      <TextField className="entry" aria-label="Link" value={link} isReadOnly>
        <Input onFocus={(event) => event.target.select()} />
      </TextField>
      <p className="note">The link holds the whole scenario. Nothing is stored on a server.</p>
      {isLocal(link) && (
        <p className="note warning">
          This address is only local, so the link will not open for others. They can still paste it
          into Open in their own cwndlab.
        </p>
      )}
      {isHereLocal && <PublicAddress address={publicAddress} />}
    </>
  );
}

function PublicAddress({ address }: { address: string | undefined }): ReactElement {
  const [problem, setProblem] = useState<string>();
  const remember = (text: string): void => {
    const typed = text.trim();
    const store = (): unknown =>
      preferences.setState({ publicAddress: typed === "" ? undefined : siteAddress(typed) });
    setProblem(refusalOf(store));
  };
  return (
    <>
      <h3>Public address</h3>
      <TextEntry label="Public address" value={address ?? ""} onEnter={remember} />
      <Problem text={problem} />
      <p className="note">
        If cwndlab is hosted somewhere, give its address once, and links will point there.
      </p>
    </>
  );
}
