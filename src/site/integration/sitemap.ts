import type { AstroIntegration } from "astro";

/**
 * Leaves a host's sitemap as it was, since mounting a list of defects should not offer it to search engines. Astro has
 * no way to mark a route as unlisted, so the sitemap's hooks are shown only the host's own. This is an integration of
 * its own because it must run last: Starlight adds the sitemap during its own setup.
 */
export function keepOutOfSitemap(prefix: string): AstroIntegration {
  return {
    name: "findings:sitemap",
    hooks: {
      "astro:config:setup"({ config }) {
        const sitemap = config.integrations.find(({ name }) => name === "@astrojs/sitemap");
        if (!sitemap) return;
        const isHosts = (path: string): boolean => !`/${path}/`.replace(/^\/+/, "/").startsWith(`${prefix}/`);
        const { "astro:routes:resolved": onRoutes, "astro:build:done": onDone } = sitemap.hooks;
        sitemap.hooks = {
          ...sitemap.hooks,
          "astro:routes:resolved": ({ routes, ...rest }) =>
            onRoutes?.({ ...rest, routes: routes.filter(({ pattern }) => isHosts(pattern)) }),
          "astro:build:done": ({ pages, ...rest }) =>
            onDone?.({ ...rest, pages: pages.filter(({ pathname }) => isHosts(pathname)) }),
        };
      },
    },
  };
}
