import { type RefCallback, useCallback, useState } from "react";
import type { Size } from "../plot/sweep/picture.ts";

export type { Size };

/** An element's size in whole pixels, kept up to date. Zero until it has been laid out. */
export function useSize(): [RefCallback<Element>, Size] {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const ref = useCallback((element: Element | null) => {
    if (!element) return;
    const observer = new ResizeObserver(() => {
      setSize({ width: element.clientWidth, height: element.clientHeight });
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}
