/** The editor's open files, and the catalogue that each belongs to. */
import { dirname, relative, resolve, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { type LiveCatalogue, liveCatalogue } from "../catalogue/load/live-catalogue.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { isFolder, isLoadedPath } from "../catalogue/load/read-files.ts";
import { withoutLinks } from "../code/at/place.ts";
import { describeHeads } from "../code/tracing/checkout.ts";

export interface WorkspaceOptions {
  /** The catalogue of every file. Without it, each file has the one that is found from its folder. */
  dir?: string;
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
}

/** An open file, and its catalogue as it was last read. */
export interface OpenFile extends Loaded {
  document: TextDocument;
  /** Absolute, and through no link. */
  path: string;
  /** Its path in the catalogue, if it is a file of the catalogue. */
  own?: string;
  /** The catalogue with this file's unsaved text, which costs linking it again. */
  withUnsaved(): Loaded;
  repos?: readonly string[];
  /** The unsaved text of any file. */
  textOf(path: string): string | undefined;
  /** Spelt as the editor knows it, so that a workspace behind a link doesn't get a second buffer for the file. */
  uriOf(path: string): string;
}

export type Workspace = ReturnType<typeof createWorkspace>;

export function createWorkspace(documents: TextDocuments<TextDocument>, { dir, repos }: WorkspaceOptions) {
  const byFolder = new Map<string, { folder: string; live: LiveCatalogue; last?: Loaded }>();
  const documentAt = (path: string): TextDocument | undefined =>
    documents.all().find(({ uri }) => pathOf(uri) === path);

  const catalogueOf = (path: string) => {
    // A clone that is named in `repos` has no catalogue above it.
    const candidates = dir ? [dir] : [findFolder(dirname(path)), ...(repos ? [findFolder()] : [])];
    const found = candidates.find(isFolder);
    if (!found) return undefined;
    const folder = withoutLinks(resolve(found));
    if (!byFolder.has(folder)) byFolder.set(folder, { folder, live: liveCatalogue(folder) });
    return byFolder.get(folder);
  };

  return {
    /** The next answer looks at the disk. */
    forget(): void {
      for (const kept of byFolder.values()) kept.last = undefined;
    },

    /** Undefined for what is not open, is no file, or has no catalogue. */
    open(uri: string): OpenFile | undefined {
      const [document, path] = [documents.get(uri), pathOf(uri)];
      const kept = path && catalogueOf(path);
      if (!document || !kept) return undefined;
      const { folder, live } = kept;
      const inFolder = relative(folder, path).split(sep).join("/");
      const own = path.startsWith(folder + sep) && isLoadedPath(inFolder) ? inFolder : undefined;
      const loaded = kept.last ?? live.read();
      kept.last = loaded;
      return {
        ...loaded,
        withUnsaved: () => (own ? live.edit({ path: own, text: document.getText() }) : loaded),
        document,
        path,
        own,
        repos,
        textOf: (other) => documentAt(other)?.getText(),
        uriOf(other) {
          const real = withoutLinks(resolve(other));
          const alike = resolve(dirname(fileURLToPath(uri)), relative(dirname(path), real));
          return documentAt(real)?.uri ?? pathToFileURL(withoutLinks(alike) === real ? alike : real).href;
        },
      };
    },

    /** All that answers depend on beside the open files: their catalogues, and the commits that are checked out. */
    state(): unknown[] {
      const paths = documents.keys().flatMap((uri) => pathOf(uri) ?? []);
      const catalogues = new Set(paths.flatMap((path) => catalogueOf(path)?.live ?? []));
      return [...catalogues].map((live) => live.read()).flatMap((each) => [each, describeHeads(each.catalogue, repos)]);
    },
  };
}

function pathOf(uri: string): string | undefined {
  try {
    return withoutLinks(fileURLToPath(uri));
  } catch {
    // Another scheme, or a file that this system can't name. It must not stop the answers about the others.
    return undefined;
  }
}
