import { memo, type ReactElement } from "react";
import { BufferField, BufferUnits } from "./BufferField.tsx";
import { Field } from "./Field.tsx";
import { LatecomerFixForAll } from "./LatecomerFix.tsx";

/** The control that a scenario's `figure.control` names. */
export const FeaturedControl = memo(function FeaturedControl({
  name,
}: {
  name: string;
}): ReactElement {
  if (name === "latecomerFix") return <LatecomerFixForAll />;
  if (name !== "buffer") {
    const [list, id] = name.split(".");
    return <Field path={name} owner={list === "flows" && id !== "*" ? id : undefined} />;
  }
  return (
    <>
      <BufferField />
      <BufferUnits />
    </>
  );
});
