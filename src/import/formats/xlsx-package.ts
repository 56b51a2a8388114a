/** A workbook's file: a zip of XML parts, which are read an element at a time. */
import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { unzipSync } from "fflate";
import sax from "sax";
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

/** Gives a part's elements as they close. */
export type ReadPart = (path: string | undefined) => Iterable<Element>;

/** The elements whose text is part of their parent's. A formula and a phonetic guide are not among them. */
const SHOWN = ["t", "r", "is", "v"];
const CHUNK = 65_536;

export function openPackage(file: string): ReadPart {
  const zip = readFileSync(file);
  const problem = (words: string): Error => refusal(problemAt({ file, line: 1 }, `This workbook ${words}`));
  let bytesLeft: number = LIMITS.unpackedBytes;
  return function* (path) {
    if (!path) return;
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
      if (name === path) bytesLeft -= originalSize;
      return name === path && bytesLeft >= 0;
    };
    try {
      const xml = unzipSync(zip, { filter })[path];
      if (xml) yield* parseXml(xml);
      else if (bytesLeft < 0 || !path.endsWith(".rels")) throw new Error(`it has no ${path}`);
    } catch (error) {
      if (bytesLeft < 0) throw problem(`unpacks to more than ${LIMITS.unpackedBytes / 1e6} MB. Split it.`);
      const [cause] = (error as Error).message.split("\n");
      throw problem(`can't be read (${cause}). Save it again as .xlsx with no password, or as CSV.`);
    }
  };
}

/** What a part refers to: other parts, by `path`, and web pages, by `target`. */
export function readRelationships(read: ReadPart, from: string) {
  const { dir, base } = posix.parse(from);
  return Array.from(read(`${dir}/_rels/${base}.rels`), ({ attributes: { Id: id, Type = "", Target: target = "" } }) => {
    return { id, type: posix.basename(Type), target, path: posix.resolve("/", dir, target).slice(1) };
  });
}

function* parseXml(xml: Uint8Array): Iterable<Element> {
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  const parser = sax.parser(true, { position: false });
  const closed: Element[] = [];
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
    if (open) closed.push(open);
    open = open?.parent;
  };
  parser.onerror = (error) => {
    throw error;
  };
  const decoder = new TextDecoder();
  for (let at = 0; at < xml.length; at += CHUNK) {
    parser.write(decoder.decode(xml.subarray(at, at + CHUNK), { stream: true }));
    yield* closed.splice(0);
  }
  parser.close();
}
