/** What `dev` and the pages agree on, for saving. Also runs in the browser. */

/** Under the site's base. With an extension, so that no setting for trailing slashes redirects them. */
export const SAVE_PATHS = { meeting: "triage/save.json", finding: "new/save.json" };
export const TOKEN_HEADER = "x-findings-token";

export function isLoopbackName(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/i.test(hostname);
}
