declare module "virtual:findings/site" {
  /** The site that is being rendered. In `dev` it changes with each edit, so don't keep it in a module's variable. */
  export function currentSite(): import("./channel.ts").PageData;
}
