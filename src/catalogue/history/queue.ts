/** A list of findings that wait for a decision today. */
import type { Config } from "../../../schema/config.ts";
import type { Finding } from "../model/model.ts";
import { daysBetween } from "./calendar.ts";

export interface Queue {
  /** Its key in JSON, and part of its page's address. */
  name: string;
  title: string;
  /** Most urgent first. */
  entries: QueueEntry[];
}

export interface QueueEntry {
  id: string;
  /** Plain text with backticks for code. */
  reason: string;
  /** The finding to compare it with, which the site shows beside it. */
  other?: string;
  /** The findings that it may be the cause of, each with why. */
  symptoms?: { id: string; reason: string }[];
}

/** Whether `reviewed` or `deferUntil` keeps a finding out of the queues today. */
export function isSetAside({ triage }: Config, { reviewed, deferUntil }: Finding, today: string): boolean {
  const isReviewed = reviewed !== undefined && daysBetween(reviewed, today) < triage.reviewedForDays;
  return isReviewed || (deferUntil !== undefined && today < deferUntil);
}
