import type { ReactElement } from "react";

/** Why an input was refused, beside that input. */
export function Problem({ text }: { text: string | undefined }): ReactElement | null {
  return text ? (
    <p className="note error" role="alert">
      {text}
    </p>
  ) : null;
}
