/** A conformance cell: `scenario|backend|tier#assertion`. Any part may hold `*`. */
export interface Cell {
  scenario: string;
  backend: string;
  tier?: string;
  assertion?: string;
}

/** Undefined for a plain test name. */
export function parseCell(name: string): Cell | undefined {
  const [, scenario, backend, tier, assertion] = /^([^|]+)\|([^|#]+)(?:\|([^|#]*))?(?:#(.+))?$/.exec(name) ?? [];
  if (!scenario || !backend) return undefined;
  return {
    scenario: scenario.trim(),
    backend: backend.trim(),
    tier: tier?.trim() || undefined,
    assertion: assertion?.trim(),
  };
}

/** Whether all of `name` fits a pattern in which `*` stands for any text. */
export function fitsWildcard(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.split("*");
  const last = rest.pop();
  if (last === undefined) return pattern === name;
  let position = first.length;
  for (const part of rest) {
    position = name.indexOf(part, position);
    if (position < 0) return false;
    position += part.length;
  }
  return name.startsWith(first) && name.endsWith(last) && position <= name.length - last.length;
}
