/** What a front gives a command beside its input. */
import type { Cache } from "../base/cache/cache.ts";
import { openCache } from "../base/cache/open.ts";
import { type Spell, spellProperty, UsageError } from "../base/text/errors.ts";
import { type Loaded, loadCatalogue } from "../catalogue/load/load.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { requireUsable } from "../catalogue/query/find.ts";

export interface Context {
  /** The catalogue's folder. */
  dir: string;
  /** Whether the folder was looked for, since nobody named it. */
  isDirFound?: boolean;
  cache(): Cache | undefined;
  /** The catalogue as it is now, with the problems of its files. */
  load(): Loaded;
  /** The same for an answer that would be incomplete if a file could not be read. */
  catalogue(): Catalogue;
  /** A server answers beside a half-written record, with a warning, where the other fronts refuse. */
  toleratesErrors?: boolean;
  /** The catalogue that a server keeps, read again for a writer that has the lock. */
  reload?(): Loaded;
  /** All of the standard input. */
  readStdin(): Promise<string>;
  /** Where a person is at a terminal, asks for one of the choices. It gives its index, or nothing for none. */
  choose?(question: string, choices: readonly string[]): Promise<number | undefined>;
  spell: Spell;
  /** What the command is busy with. */
  progress(text: string): void;
  /** What the user should know, and what doesn't stop the work. */
  warn(text: string): void;
  /** Has Ctrl-C run the exit handlers, which remove scratch folders, where the front owns the process. */
  exitOnSignal?(): void;
}

/** Reads from the disk and reports nothing, unless the front says otherwise. */
export function createContext(front: Pick<Context, "dir"> & Partial<Context>): Context {
  const context: Context = {
    cache: () => openCache(context.dir, context.warn),
    load() {
      context.progress("Reading the catalogue…");
      return loadCatalogue(context.dir, context.cache());
    },
    catalogue: () => requireUsable(context.load()).catalogue,
    readStdin: () =>
      Promise.reject(new UsageError('"-" stands for the standard input, which only a command line has.')),
    spell: spellProperty,
    progress() {},
    warn() {},
    ...front,
  };
  return context;
}
