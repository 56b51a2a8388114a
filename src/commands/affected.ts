/** What a change does to the findings. */

import { UsageError } from "../base/text/errors.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { findImpact, type Impact } from "../code/affected/impact.ts";
import { requireCheckouts } from "../code/tracing/checkout.ts";

export type { Impact };

export interface AffectedOptions {
  /** The branch that the change will be merged into. With `staged` or `uncommitted`, HEAD by default. */
  base?: string;
  head?: string;
  staged?: boolean;
  uncommitted?: boolean;
  /** The one clone that holds the change, as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
}

export function affectedBy(catalogue: Catalogue, { base, head, staged, uncommitted, repos }: AffectedOptions): Impact {
  if (repos && repos.length > 1) throw new UsageError("A change lies in one repository. Give --repo once.");
  if ([head, staged, uncommitted].filter(Boolean).length > 1)
    throw new UsageError("--head, --staged and --uncommitted each say where the change ends. Give one of them.");
  if (base === undefined && !staged && !uncommitted)
    throw new UsageError("Say what to compare: --base REV for a branch, or --staged or --uncommitted.");

  const [usual, named = usual] = requireCheckouts(catalogue, repos);
  const pending = (staged && "staged") || (uncommitted && "uncommitted") || undefined;
  return findImpact(catalogue, named, { base: base ?? "HEAD", head, pending });
}

export function pageOf(site: string | undefined, id: string): string | undefined {
  return site && `${site.replace(/\/$/, "")}/${id}/`;
}

/** The same as plain data. `site` is the address that records are linked under. */
export function affectedJson(impact: Impact, site = impact.catalogue.config.site) {
  const findings = impact.findings.map(
    ({ finding: { id, title, severity, status }, touch, nearby, isOpen, citations }) => ({
      id,
      touch,
      nearby: nearby?.kind,
      title,
      severity,
      status,
      open: isOpen,
      url: pageOf(site, id),
      citations: citations.map(({ citation: { path, start, end }, touch, nearby, at, assumed }) => ({
        path,
        start,
        end,
        touch,
        nearby,
        at,
        assumed,
      })),
    }),
  );
  const { base, head, pending, changes, claims } = impact;
  const stillOpen = claims.map(({ finding, commit }) => ({ id: finding.id, commit }));
  return { base, head, pending, findings, changes, stillOpen };
}
