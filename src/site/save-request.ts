/** What `dev` and the meeting's page agree on, for saving. Also runs in the browser. */

/** Under the site's base. With an extension, so that no setting for trailing slashes redirects it. */
export const SAVE_PATH = "triage/save.json";
export const TOKEN_HEADER = "x-findings-token";

export function isLoopbackName(hostname: string): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/i.test(hostname);
}
