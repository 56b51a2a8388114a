/** Reads a report's XML as a stream, so that its size doesn't decide the memory that it takes. */
import sax, { type Tag } from "sax";
import { UsageError } from "../base/text/errors.ts";
import { LIMITS } from "../base/text/limits.ts";

export interface Element extends Pick<Tag, "name" | "attributes"> {
  /** The start of the text directly inside it. */
  text: string;
}

export interface XmlVisitor {
  open(element: Element): void;
  close(element: Element): void;
  comment(text: string): void;
}

/** sax refuses an attribute or a comment that grows past 65,536 characters, so no more than this of one is kept. */
const CHUNK = 30_000;

export function readXml(file: string, xml: string, visitor: XmlVisitor): void {
  const parser = sax.parser(true) as sax.SAXParser & Record<"attribValue" | "comment", string>;
  const open: Element[] = [];
  const refuse = (problem: string): never => {
    throw new UsageError(`${file}:${parser.line + 1}:${parser.column}: ${problem}`);
  };

  parser.onerror = ({ message }) => {
    const cause = message.split("\n")[0]?.replace(/\.$/, "");
    refuse(`This is not well-formed XML in UTF-8 (${cause}). Did the test run finish writing it?`);
  };
  parser.onopentag = (tag) => {
    if (open.length >= LIMITS.nesting) refuse(`This nests more than ${LIMITS.nesting} levels deep.`);
    const element = { name: tag.name, attributes: (tag as Tag).attributes, text: "" };
    open.push(element);
    visitor.open(element);
  };
  parser.onclosetag = () => visitor.close(open.pop() as Element);
  parser.ontext = parser.oncdata = (text) => {
    const element = open.at(-1);
    if (element && element.text.length < CHUNK) element.text += text;
  };
  parser.oncomment = visitor.comment;

  for (let from = 0; from < xml.length; ) {
    // A character reference is never cut in two.
    const to = from + CHUNK + (/^[#x\da-f]*;/i.exec(xml.slice(from + CHUNK, from + CHUNK + 20))?.[0].length ?? 0);
    parser.write(withForbiddenCharacters(xml.slice(from, to)));
    parser.attribValue = parser.attribValue.slice(0, CHUNK);
    parser.comment = parser.comment.slice(0, CHUNK);
    from = to;
  }
  parser.close();
}

/** XML forbids a reference to a control character or to half an emoji, yet runners write colour codes and emoji so. */
function withForbiddenCharacters(xml: string): string {
  return xml.replace(/&#(x[\da-f]+|\d+);/gi, (reference, digits) => {
    const code = Number(`0${digits}`);
    const isForbidden = (code < 32 && code !== 10 && code !== 13) || (code >= 0xd800 && code <= 0xdfff);
    return isForbidden ? String.fromCharCode(code) : reference;
  });
}
