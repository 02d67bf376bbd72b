import { type ReactElement, useContext, useLayoutEffect, useRef } from "react";
import type { Shape } from "../../plot/draw.ts";
import { colourOf } from "../../plot/palette.ts";
import { ThemeContext } from "../theme.ts";
import type { Size } from "../use-size.ts";

export function ShapeCanvas({ shapes, size }: { shapes: Shape[]; size: Size }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const theme = useContext(ThemeContext);
  const density = devicePixelRatio;

  useLayoutEffect(() => {
    const context = canvas.current?.getContext("2d");
    if (!context) return;
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, size.width, size.height);
    context.lineJoin = "bevel";
    for (const { path, ink, opacity, strokeWidth, isDashed } of shapes) {
      context.globalAlpha = opacity;
      context.fillStyle = context.strokeStyle = colourOf(ink, theme);
      context.lineWidth = strokeWidth ?? 1;
      context.setLineDash(isDashed ? [4, 3] : []);
      if (strokeWidth) context.stroke(new Path2D(path));
      else context.fill(new Path2D(path));
    }
  }, [shapes, size, theme, density]);

  return (
    <canvas
      ref={canvas}
      width={Math.ceil(size.width * density)}
      height={Math.ceil(size.height * density)}
      style={size}
    />
  );
}
