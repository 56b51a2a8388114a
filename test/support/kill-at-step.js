// For `node --import`. Kills the process at its KILL_AT-th change to a file, which for a write is halfway through.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

let steps = 0;
for (const name of ["writeFileSync", "renameSync", "linkSync", "rmSync"]) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (++steps !== Number(process.env.KILL_AT)) return real(path, ...rest);
    if (name === "writeFileSync") real(path, rest[0].slice(0, rest[0].length / 2));
    process.kill(process.pid, "SIGKILL");
  };
}
syncBuiltinESMExports();
