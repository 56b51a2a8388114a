/**
 * A page's key is the digest of its props and of all that it read of the site. It can read nothing else, so while the
 * key holds, so do its bytes. A page that reads what has no digest gets no key, and is always rendered.
 */
import { digest } from "../../base/cache/cache.ts";
import type { PageData } from "../integration/channel.ts";
import type { Fingerprint } from "./fingerprint.ts";
import type { Page } from "./pages.ts";
import { createTracer, type Reads } from "./trace-reads.ts";

export interface PageKey extends Reads {
  digest: string;
}

export interface PageKeys {
  render(page: Page): Promise<[bytes: Uint8Array | string, key?: PageKey]>;
  /** Whether the page would come out as it did when it got this key. */
  holds(page: Page, key: PageKey): boolean;
}

/** A longer list changes with nearly every edit, so it isn't worth a digest. */
const LONGEST_LIST = 2000;

export function pageKeys(site: PageData, fingerprint: Fingerprint): PageKeys {
  const { trace, repeat } = createTracer(site);
  const digestOfRead = memoize((read: string) => {
    const value = repeat(read);
    const size = Array.isArray(value) ? value.length : value instanceof Map ? value.size : 0;
    return size > LONGEST_LIST ? undefined : fingerprint(value);
  });
  // A record's fingerprint leaves out what follows from the settings.
  const settings = fingerprint(site.catalogue.config);
  // Most pages read the same properties, and then share one list, in memory and in the cache.
  const sharedList = memoize((joined: string) => (joined ? joined.split("\0") : []));
  const digestOfList = memoize((reads: string[]) => combine(settings, reads));

  const combine = (start: string | undefined, reads: string[]): string | undefined => {
    const isKnown = start !== undefined && reads.every(digestOfRead);
    return isKnown ? digest(start + reads.map(digestOfRead).join()) : undefined;
  };
  const digestOf = ({ props }: Page, { properties, lookups }: Reads): string | undefined => {
    const shared = digestOfList(properties);
    const own = shared && fingerprint(props);
    return combine(own && shared + own, lookups);
  };

  return {
    holds: (page, key) => digestOf(page, key) === key.digest,
    async render(page) {
      const [bytes, { properties, lookups }] = await trace(page.render);
      const reads = { properties: sharedList(properties.join("\0")), lookups };
      const key = digestOf(page, reads);
      return [bytes, key ? { ...reads, digest: key } : undefined];
    },
  };
}

function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}
