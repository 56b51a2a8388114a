import { portablePath } from "../../base/text/portable-path.ts";
import type { Rule } from "./rule.ts";

export const windowsPath: Rule = {
  name: "windows-path",
  level: "warning",
  reason: "Windows can't check out a repository with a file or folder named CON, PRN, AUX, NUL, COM1 or LPT1.",
  bad: { "AUX/AUX-1.md": {} },
  good: { "AUX_/AUX-1.md": {} },
  check({ source: { path } }) {
    const message = `Windows can't check out ${path}, since it reserves a name in it. Move it to ${portablePath(path)}.`;
    return portablePath(path) === path ? [] : [{ field: ["id"], message }];
  },
};
