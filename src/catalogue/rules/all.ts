import { backwardsRange } from "./backwards-range.ts";
import { brokenLink } from "./broken-link.ts";
import { conflictInCode } from "./conflict-in-code.ts";
import { conflictMarkers } from "./conflict-markers.ts";
import { duplicateAnchor } from "./duplicate-anchor.ts";
import { duplicateId } from "./duplicate-id.ts";
import { fileName } from "./file-name.ts";
import { fixedEverywhere } from "./fixed-everywhere.ts";
import { hidingDuplicate } from "./hiding-duplicate.ts";
import { missingReason } from "./missing-reason.ts";
import { noEvidence } from "./no-evidence.ts";
import { openDuplicate } from "./open-duplicate.ts";
import { partialPath } from "./partial-path.ts";
import { relationCycle } from "./relation-cycle.ts";
import type { Rule } from "./rule.ts";
import { stillAccepted } from "./still-accepted.ts";
import { unknownMention } from "./unknown-mention.ts";
import { unknownRelation } from "./unknown-relation.ts";
import { unknownRepository } from "./unknown-repository.ts";
import { unlistedRuntime } from "./unlisted-runtime.ts";
import { unsupportedFix } from "./unsupported-fix.ts";
import { verifiedByInference } from "./verified-by-inference.ts";
import { windowsPath } from "./windows-path.ts";

export const RULES: readonly Rule[] = [
  duplicateId,
  unknownRelation,
  relationCycle,
  missingReason,
  unsupportedFix,
  openDuplicate,
  backwardsRange,
  duplicateAnchor,
  conflictMarkers,
  conflictInCode,
  unknownMention,
  fileName,
  windowsPath,
  noEvidence,
  fixedEverywhere,
  hidingDuplicate,
  stillAccepted,
  partialPath,
  verifiedByInference,
  unlistedRuntime,
  unknownRepository,
  brokenLink,
];
