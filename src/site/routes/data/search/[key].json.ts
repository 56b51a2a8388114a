/** The index that ranks a search: its shards, and the list of all its words, which only a typo needs. */
import { currentSite } from "virtual:findings/site";
import type { APIRoute, GetStaticPaths } from "astro";
import { indexWords } from "../../../../catalogue/search/word-index.ts";
import { SHARDS } from "../../../../catalogue/search/words.ts";

export const getStaticPaths: GetStaticPaths = () => {
  const { shard, words } = indexWords(currentSite().catalogue);
  return [...SHARDS, "words"].map((key) => ({
    params: { key },
    props: { data: key === "words" ? words() : shard(key) },
  }));
};

export const GET: APIRoute = ({ props }) => Response.json(props.data);
