/** Source files for tests of cited lines. */

/** A function of five lines and a blank one. No line with words is the same in two functions. */
export function routine(name) {
  return [
    `export function ${name}(job) {`,
    `  const ${name}Deadline = job.deadlines.${name};`,
    `  schedule("${name}", ${name}Deadline);`,
    `  return ${name}Deadline > now();`,
    "}",
    "",
    "",
  ].join("\n");
}

/** The nth function starts on line 6n + 1, counting functions from 0. */
export const routines = (...names) => names.map(routine).join("");

/** `path:start-end state`, and after an arrow, where a moved citation is now. */
export function summarise({ citations }) {
  const place = ({ path, start, end }) => (start ? `${path}:${start}-${end}` : path);
  return citations.map((each) => `${place(each)} ${each.state}${each.state === "moved" ? ` → ${place(each.to)}` : ""}`);
}
