const LOCAL_HOSTS = [
  /^(localhost|\[::1?\]|0\.0\.0\.0)$/,
  /\.(localhost|local|internal|lan|home\.arpa)$/,
  /^(127|10)(\.\d+){3}$/,
  /^(192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}$/,
  /^\[f[cde]/,
  // A bare machine name, or none at all, as for a file.
  /^[^.:]*$/,
];

/** Whether an address works only on this machine or its own network. */
export function isLocal(address: string): boolean {
  const { hostname } = new URL(address);
  return LOCAL_HOSTS.some((pattern) => pattern.test(hostname));
}
