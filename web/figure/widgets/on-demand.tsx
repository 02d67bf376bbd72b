// A component whose code is fetched when it is first shown. React's `lazy` will not do: it shows
// the arrival at a low priority, which a playing run's frames hold back for as long as it plays.

import { type ComponentType, type ReactElement, useEffect } from "react";
import { createStore, useStore } from "zustand";
import { Problem } from "./Problem.tsx";

const UNREACHABLE = "This part of the page could not be loaded. Check the connection, and reload.";

export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => ReactElement {
  const store = createStore<{ Part?: ComponentType<Props>; problem?: string }>(() => ({}));
  const fetchIt = (): Promise<void> =>
    load().then(
      (Part) => store.setState({ Part }),
      () => store.setState({ problem: UNREACHABLE }),
    );
  return function OnDemand(props) {
    const { Part, problem } = useStore(store);
    useEffect(() => void (store.getState().Part || fetchIt()), []);
    return Part ? <Part {...props} /> : <Problem text={problem} />;
  };
}
