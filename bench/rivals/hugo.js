import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { plainPages } from "./pages.js";
import { condaProgram, versionOf, writeFiles } from "./toolbox.js";

const page = (main) => `<!doctype html><html lang="en"><title>{{ .Title }}</title>${main}</html>\n`;

/** Hugo with a bare template, then the same Pagefind binary that our build uses. */
export function hugo(total, cwd) {
  const program = condaProgram("hugo", "hugo");
  const platform = `@pagefind/${process.platform}-${process.arch}/package.json`;
  const pagefind = join(dirname(createRequire(import.meta.url).resolve(platform)), "bin", "pagefind_extended");
  writeFiles(cwd, {
    "hugo.yaml": "title: Generated findings\ndisableKinds: [taxonomy, term, rss, sitemap]\n",
    "layouts/page.html": page("<main data-pagefind-body><h1>{{ .Title }}</h1>{{ .Content }}</main>"),
    "layouts/home.html": page('{{ range .Site.RegularPages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}'),
    ...plainPages("content", total),
  });
  return {
    label: `Hugo ${versionOf(program, "version")} + Pagefind ${versionOf(pagefind)}`,
    command: ["sh", "-c", '"$0" --quiet && "$1" --site public', program, pagefind],
    cwd,
    env: { HUGO_CACHEDIR: join(cwd, "cache") },
    out: "public",
    caches: ["cache", "resources"],
  };
}
