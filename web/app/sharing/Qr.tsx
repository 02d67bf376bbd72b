import { Maximize2, X } from "lucide-react";
import { type ReactElement, useMemo } from "react";
import { Button, Dialog, DialogTrigger, Heading, Modal, ModalOverlay } from "react-aria-components";
import { MOST_QR_BYTES, type QrCode, qrCodeOf } from "./qr-code.ts";
import "./modal.css";
import "./qr.css";

/** With more modules a side than this, a phone must come close. */
const DENSE_SIZE = 110;
const SHORTER =
  "For a short link, save the scenario, put the file on the web, and give Open its address.";

export function Qr({ link, title }: { link: string; title?: string | null }): ReactElement {
  const code = useMemo(() => qrCodeOf(link), [link]);
  if (!code) {
    return (
      <p className="note warning" role="status">
        The link is too long for a QR code: {link.length} characters. Allowed: {MOST_QR_BYTES}.{" "}
        {SHORTER}
      </p>
    );
  }
  return (
    <div className="qr">
      <Picture code={code} />
      <DialogTrigger>
        <Button className="button quiet">
          <Maximize2 aria-hidden />
          Show it large
        </Button>
        <ModalOverlay className="modal-overlay qr-large" isDismissable>
          <Modal>
            <Dialog>
              <Heading slot="title">{title || "Scan to open this scenario"}</Heading>
              <Picture code={code} />
              <Button slot="close" className="button icon quiet" aria-label="Close">
                <X aria-hidden />
              </Button>
            </Dialog>
          </Modal>
        </ModalOverlay>
      </DialogTrigger>
      {code.size > DENSE_SIZE && (
        <p className="note">It is too fine to scan from afar. {SHORTER}</p>
      )}
    </div>
  );
}

/** Dark on light in either theme, as scanners expect. */
function Picture({ code: { size, path } }: { code: QrCode }): ReactElement {
  return (
    <svg role="img" aria-label="The link as a QR code" viewBox={`0 0 ${size} ${size}`}>
      <rect width={size} height={size} fill="#fff" />
      <path d={path} fill="#000" />
    </svg>
  );
}
