import { basename } from "node:path";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { openStatuses } from "../../catalogue/model/status.ts";
import { findRepository } from "../../git/repository.ts";
import type { Edit } from "../../history/changes.ts";
import { editsByRecord, type History, type HistoryCache, historyWarnings, readHistory } from "../../history/history.ts";
import type { Queue } from "../../history/queue.ts";
import { today as readToday } from "../../history/today.ts";
import type { MeetingRules } from "../../triage/meeting.ts";
import { triageQueues } from "../../triage/queues.ts";
import { type Week, weeksOf } from "../../triage/trend.ts";

/** What the triage pages, the timelines and the feeds show. */
export interface Triage {
  today: string;
  history: History;
  editsOf: Map<string, Edit[]>;
  queues: Queue[];
  weeks: Week[];
  rules: MeetingRules;
}

/** Other features' queues, which go before and after triage's own. */
export interface MoreQueues {
  before?: Queue[];
  after?: Queue[];
}

export function gatherTriage(
  catalogue: Catalogue,
  warn?: (message: string) => void,
  { before = [], after = [] }: MoreQueues = {},
  cache?: HistoryCache,
): Triage {
  const today = readToday();
  const history = readHistory(catalogue, undefined, cache);
  for (const warning of historyWarnings(history)) warn?.(warning);
  const prefix = findRepository(catalogue.dir)?.prefix ?? basename(catalogue.dir);
  return {
    today,
    history,
    editsOf: editsByRecord(history),
    queues: [...before, ...triageQueues(catalogue, history, today), ...after],
    weeks: weeksOf(history, today),
    rules: { openStatus: openStatuses(catalogue.config)[0] ?? "", dir: prefix.replace(/\/$/, "") || "." },
  };
}
