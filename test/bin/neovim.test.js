import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { routines } from "../support/code.js";
import { blocks } from "../support/docs.js";
import { installed } from "../support/programs.js";
import { BIN, ENV, finding, project } from "../support/project.js";

/** Types as a user would, and prints what each buffer then shows. */
const SESSION = `
local function shown(isReady)
  assert(vim.wait(60000, function() return isReady(vim.diagnostic.get(0)) end, 10), "No diagnostics came.")
  return vim.tbl_map(function(each)
    return { line = each.lnum + 1, last = each.end_lnum + 1, column = each.col, message = each.message }
  end, vim.diagnostic.get(0))
end
local function signs()
  local marks = vim.api.nvim_buf_get_extmarks(0, -1, 0, -1, { type = "sign" })
  return vim.tbl_map(function(mark) return mark[2] + 1 end, marks)
end
local function type(keys) vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false) end
local seen = {}

vim.cmd.edit("src/retry.ts")
seen.opened = shown(function(all) return #all > 0 end)

-- Neovim moves a mark along by itself, so only the server's next word counts.
local answers = 0
vim.api.nvim_create_autocmd("DiagnosticChanged", { callback = function() answers = answers + 1 end })
type("gg10Olet typed;<Esc>")
seen.typed = shown(function(all) return answers > 0 and all[1].lnum ~= seen.opened[1].line - 1 end)
seen.signs = signs()

type("18G<C-]>")
seen.jumpedTo = vim.fn.expand("%:.")
type("Go🙂 As in QU-9.<Esc>")
seen.record = shown(function(all) return #all > 0 end)

io.stdout:write(vim.json.encode(seen))
`;

test.runIf(installed("nvim"))(
  "Neovim, set up as the docs say, keeps the mark on its lines while ten are typed above, and checks a record",
  () => {
    const work = project();
    const commit = work.commit("Start", { "src/retry.ts": routines("retry", "cancel", "resume") });
    work.write({
      "findings/QU-1.md": finding("QU-1", { commit, evidence: ["src/retry.ts:8-10"] }),
      "node_modules/.bin/findings": `#!/bin/sh\nexec "${process.execPath}" "${BIN}" "$@"\n`,
    });
    chmodSync(work.path("node_modules/.bin/findings"), 0o755);
    const home = project({ "config/nvim/init.lua": blocks("docs/agents.md", "lua")[0], "session.lua": SESSION });
    const folders = ["config", "data", "state", "cache"].map((name) => [
      `XDG_${name.toUpperCase()}_HOME`,
      home.path(name),
    ]);

    const { error, stdout, stderr } = spawnSync(
      "nvim",
      ["--headless", "-n", "-c", `luafile ${home.path("session.lua")}`, "-c", "quitall!"],
      { cwd: work.dir, env: { ...ENV, ...Object.fromEntries(folders) }, encoding: "utf8" },
    );

    expect(error).toBeUndefined();
    expect(stdout, stderr).not.toBe("");
    const message = "QU-1 S2: Retry drops the deadline";
    expect(JSON.parse(stdout)).toEqual({
      opened: [{ line: 8, last: 10, column: 2, message }],
      typed: [{ line: 18, last: 20, column: 2, message }],
      signs: [18],
      jumpedTo: "findings/QU-1.md",
      // Neovim counts bytes, of which the face has four.
      record: [{ line: 13, last: 13, column: 11, message: expect.stringContaining("QU-9") }],
    });
  },
);
