/** Windows takes these for devices, in any case and with any extension, and git can't check such a path out there. */
const RESERVED = /(?<=^|\/)(?:con|prn|aux|nul|com\d|lpt\d)(?=$|[./])/gi;

/** The path with `_` after each name that Windows reserves: `AUX/AUX-01.md` becomes `AUX_/AUX-01.md`. */
export function portablePath(path: string): string {
  return path.replace(RESERVED, "$&_");
}
