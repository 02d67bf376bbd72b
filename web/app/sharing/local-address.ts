/** A file has no host at all. */
const THIS_MACHINE = /^(|(.*\.)?localhost|\[::1?\]|0\.0\.0\.0|127(\.\d+){3})$/;
const LOCAL_HOSTS = [
  THIS_MACHINE,
  /\.(local|internal|lan|home\.arpa)$/,
  /^10(\.\d+){3}$/,
  /^(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$/,
  /^\[f[cde]/,
  // A bare machine name.
  /^[^.:]*$/,
];

/** Whether an address works only on this machine or its own network. */
export function isLocal(address: string): boolean {
  const { hostname } = new URL(address);
  return LOCAL_HOSTS.some((pattern) => pattern.test(hostname));
}

export function isOnThisMachine(address: string): boolean {
  return THIS_MACHINE.test(new URL(address).hostname);
}
