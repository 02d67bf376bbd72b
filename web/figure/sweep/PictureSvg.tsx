import { memo, type ReactElement } from "react";
import type { Picture } from "../../plot/sweep/picture.ts";
import { useColours } from "../theme.ts";

export const PictureSvg = memo(function PictureSvg({
  picture,
}: {
  picture: Picture;
}): ReactElement {
  const colourOf = useColours();
  const { width, height, shapes, words } = picture;
  const paths = shapes.map(
    ({ path, ink, colour = colourOf(ink), opacity, strokeWidth, isDashed }, key) => ({
      key,
      d: path,
      opacity,
      ...(strokeWidth
        ? {
            fill: "none",
            stroke: colour,
            strokeWidth,
            strokeDasharray: isDashed ? "5 4" : undefined,
          }
        : { fill: colour }),
    }),
  );
  return (
    <svg {...{ width, height }} strokeLinejoin="round" aria-hidden>
      {paths.map(({ key, ...path }) => (
        <path key={key} {...path} />
      ))}
      {words.map(({ text, x, y, anchor, colour }) => (
        <text key={`${x} ${y}`} {...{ x, y }} textAnchor={anchor} style={{ fill: colour }}>
          {text}
        </text>
      ))}
    </svg>
  );
});
