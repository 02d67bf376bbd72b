// Code that the first plot does not need. Unlike `lazy`, it is fetched as soon as that plot is
// drawn and before anyone asks for it, so a menu never waits for the network.

import { createStore, useStore } from "zustand";

const waiting: (() => Promise<void>)[] = [];
let loading: Promise<unknown> | undefined;

/** A hook that gives the module, once it has come. */
export function deferred<Module>(load: () => Promise<Module>): () => Module | undefined {
  const store = createStore<{ module?: Module }>(() => ({}));
  const fetchIt = async (): Promise<void> => store.setState({ module: await load() });
  if (loading) void fetchIt();
  else waiting.push(fetchIt);
  return () => useStore(store, (state) => state.module);
}

/** Whoever shows a figure calls this once it has drawn. */
export async function loadDeferred(): Promise<void> {
  loading ??= Promise.all(waiting.map((fetchIt) => fetchIt()));
  await loading;
}
