import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

/**
 * Clears what a killed run left in a folder, and spares what another run is still using. The first group of `pattern`
 * finds the process id in a name. Call it before this run adds its own: in a container, every run has the same id.
 */
export function removeAbandoned(folder: string, pattern: RegExp): void {
  for (const name of readdirSync(folder)) {
    const owner = Number(pattern.exec(name)?.[1]);
    if (owner && (owner === process.pid || !isRunning(owner)))
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
