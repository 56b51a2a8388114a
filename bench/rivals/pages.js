import { generateFindings } from "../generate.js";

/** The generated findings as ordinary markdown pages under `folder`: every word of each, with its ids linked. */
export function plainPages(folder, total) {
  const pages = generateFindings(total).map(({ fields: { id, title, evidence, ...rest }, body }) => {
    const facts = Object.entries(rest)
      .filter(([, value]) => value !== undefined)
      .map(([field, value]) => `- ${field}: ${[value].flat().join(", ")}`);
    const items = evidence.map((item) => `- ${typeof item === "string" ? item : Object.entries(item)[0].join(": ")}`);
    const text = [facts.join("\n"), body, "## Evidence", items.join("\n")].join("\n\n");
    const linked = text.replace(/\b[A-Z]{2}-\d+\b/g, (other) => `[${other}](/${other.toLowerCase()}/)`);
    return [`${folder}/${id.toLowerCase()}.md`, `---\ntitle: ${JSON.stringify(`${id} ${title}`)}\n---\n\n${linked}\n`];
  });
  return Object.fromEntries(pages);
}
