/** The group that a name would be a copy of: `web` for `web-3`. */
export function groupOf(name: string): string | undefined {
  return name.match(/^(.*)-\d+$/s)?.[1];
}
