/** How a finding comes to affect a runtime. Also runs in the browser. */

export type Reach = "own" | "inherited" | "shared";

/** `own` are the finding's own runtimes, and `embedded` those whose code `runtime` runs. */
export function findReach(
  { own, inSharedCode }: { own: readonly string[]; inSharedCode: boolean },
  runtime: string,
  embedded: readonly string[],
): Reach | undefined {
  if (own.includes(runtime)) return "own";
  if (embedded.some((inner) => own.includes(inner))) return "inherited";
  return inSharedCode ? "shared" : undefined;
}
