import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export const TOKEN = "s3cret-token";

/** What differs between GitLab's notes API and GitHub's issue comments API, for merge request 7 of team/queue. */
const APIS = {
  gitlab: {
    list: /^\/api\/v4\/projects\/(?:42|team%2Fqueue)\/merge_requests\/7\/notes$/,
    one: /^\/api\/v4\/projects\/(?:42|team%2Fqueue)\/merge_requests\/7\/notes\/(\d+)$/,
    update: "PUT",
    pageSize: 20,
    bot: "project_42_bot",
    user: [200, { id: 9, username: "project_42_bot" }],
    shown: ({ author, ...note }) => ({ ...note, system: false, author: { username: author } }),
    ordered: (comments) => comments.toReversed(),
    paging: (next) => ({ "x-next-page": next ?? "" }),
    env: (url) => ({ CI_API_V4_URL: `${url}/api/v4`, CI_MERGE_REQUEST_PROJECT_ID: "42", CI_MERGE_REQUEST_IID: "7" }),
  },
  github: {
    list: /^\/repos\/team\/queue\/issues\/7\/comments$/,
    one: /^\/repos\/team\/queue\/issues\/comments\/(\d+)$/,
    update: "PATCH",
    pageSize: 30,
    bot: "github-actions[bot]",
    user: [403, { message: "Resource not accessible by integration" }],
    shown: ({ author, ...comment }) => ({ ...comment, user: author ? { login: author } : null }),
    ordered: (comments) => comments,
    paging: (next) => (next ? { link: `<http://127.0.0.1/unused?page=${next}>; rel="next"` } : {}),
    env: (url) => ({ GITHUB_API_URL: url, GITHUB_REPOSITORY: "team/queue", GITHUB_REF: "refs/pull/7/merge" }),
  },
};

/**
 * A stand-in for a host, on loopback until the test ends. `answer` replaces every answer, and `firstAnswers` the first
 * few. An `internal` comment is dropped after its page is cut, as GitLab does.
 */
export async function codeHost(name, { comments = [], readOnly = false, answer, firstAnswers = [] } = {}) {
  const api = APIS[name];
  const requests = [];
  let nextId = 1000;

  function respond({ method, headers }, { pathname, searchParams }, sent) {
    if (headers.authorization !== `Bearer ${TOKEN}`) return [401, { message: `Bad: ${headers.authorization}` }];
    if (pathname.endsWith("/user")) return api.user;
    if (readOnly && method !== "GET") return [403, { message: "Forbidden" }];
    if (sent && JSON.parse(sent).body.length > 65_536) return [422, { message: "Body is too long" }];
    if (api.list.test(pathname) && method === "GET") {
      const size = Math.min(100, searchParams.get("per_page") ?? api.pageSize);
      const page = Number(searchParams.get("page") ?? 1);
      const onPage = api.ordered(comments).slice((page - 1) * size, page * size);
      const next = page * size < comments.length ? page + 1 : undefined;
      return [200, onPage.filter(({ internal }) => !internal).map(api.shown), api.paging(next)];
    }
    if (api.list.test(pathname) && method === "POST") {
      comments.push({ id: nextId++, author: api.bot, body: JSON.parse(sent).body });
      return [201, api.shown(comments.at(-1))];
    }
    const comment = comments.find(({ id }) => id === Number(api.one.exec(pathname)?.[1]));
    if (comment && method === api.update)
      return [200, api.shown(Object.assign(comment, { body: JSON.parse(sent).body }))];
    if (!comment || method !== "DELETE") return [404, { message: "Not Found" }];
    comments.splice(comments.indexOf(comment), 1);
    return [204];
  }

  const server = createServer(async (request, response) => {
    requests.push(request.method);
    const [status, body, headers] =
      answer ?? firstAnswers.shift() ?? respond(request, new URL(request.url, url), await text(request));
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, comments, requests, bot: api.bot, env: { ...api.env(url), FINDINGS_TOKEN: TOKEN } };
}
