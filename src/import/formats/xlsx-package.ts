/** A workbook's file: a zip of XML parts, which are read an element at a time. */
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { unzipSync } from "fflate";
import sax from "sax";
import { CatalogueError } from "../../base/text/errors.ts";
import { LIMITS } from "../../base/text/limits.ts";
import { problemAt, refusal } from "../pipeline/draft.ts";

/** Names have no namespace prefix. */
export interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  /** Of a cell or a shared string, the text that it shows. */
  text: string;
  parent?: Element;
}

export type Package = ReturnType<typeof openPackage>;

/** The elements whose text is part of their parent's. A formula and a phonetic guide are not among them. */
const SHOWN = ["t", "r", "is", "v"];
const CHUNK = 65_536;

export function openPackage(file: string) {
  const zip = readFileSync(file);
  let unpacked = 0;
  const isWithinLimit = (bytes: number): boolean => {
    unpacked += bytes;
    if (unpacked <= LIMITS.unpackedBytes) return true;
    throw refusal(
      problemAt({ file, line: 1 }, `This workbook unpacks to more than ${LIMITS.unpackedBytes / 1e6} MB. Split it.`),
    );
  };

  /** Calls `visit` as each element closes. */
  function read(path: string | undefined, visit: (element: Element) => unknown): void {
    if (!path) return;
    try {
      const { [path]: xml } = unzipSync(zip, {
        filter: (part) => part.name === path && isWithinLimit(part.originalSize),
      });
      if (xml) parseXml(xml, visit);
      else if (!path.endsWith(".rels")) throw new Error(`it has no ${path}`);
    } catch (error) {
      if (error instanceof CatalogueError) throw error;
      const [cause] = (error as Error).message.split("\n");
      const advice = "Save it again as .xlsx with no password, or as CSV.";
      throw refusal(problemAt({ file, line: 1 }, `This workbook can't be read (${cause}). ${advice}`));
    }
  }

  /** What a part refers to: other parts, by `path`, and web pages, by `target`. */
  function relationships(from: string) {
    const { dir, base } = posix.parse(from);
    const found: { id?: string; type: string; target: string; path: string }[] = [];
    read(`${dir}/_rels/${base}.rels`, ({ attributes: { Id: id, Type = "", Target: target = "" } }) =>
      found.push({ id, type: posix.basename(Type), target, path: posix.resolve("/", dir, target).slice(1) }),
    );
    return found;
  }
  return { read, relationships };
}

function parseXml(xml: Uint8Array, visit: (element: Element) => unknown): void {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = sax.parser(true, { position: false });
  let open: Element | undefined;
  parser.onopentag = ({ name, attributes }) => {
    const named = Object.entries(attributes).map(([key, value]) => [local(key), value]);
    open = { name: local(name), attributes: Object.fromEntries(named), text: "", parent: open };
  };
  parser.ontext = parser.oncdata = (text) => {
    if (open && ["t", "v", "f"].includes(open.name)) open.text += text;
  };
  parser.onclosetag = () => {
    if (open?.parent && SHOWN.includes(open.name)) open.parent.text += open.text;
    if (open) visit(open);
    open = open?.parent;
  };
  parser.onerror = (error) => {
    throw error;
  };
  const decoder = new TextDecoder();
  for (let at = 0; at < xml.length; at += CHUNK)
    parser.write(decoder.decode(xml.subarray(at, at + CHUNK), { stream: true }));
  parser.close();
}
