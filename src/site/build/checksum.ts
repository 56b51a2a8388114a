import { constants, readFileSync } from "node:fs";
import { crc32 } from "node:zlib";

/** Neither follows a symbolic link nor waits on a pipe. */
const PLAIN_FILE = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;

export function checksumOf(bytes: Uint8Array): string {
  return `${bytes.length}:${crc32(bytes)}`;
}

export function holds(file: string, isRight: (held: Buffer) => boolean): boolean {
  try {
    return isRight(readFileSync(file, { flag: PLAIN_FILE as never }));
  } catch {
    return false;
  }
}
