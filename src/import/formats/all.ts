import type { Format } from "../pipeline/draft.ts";
import { adrFormat } from "./adr.ts";
import { csvFormat } from "./csv.ts";
import { exportFormat } from "./export.ts";
import { issuesFormat } from "./issues.ts";
import { markdownFormat } from "./markdown.ts";
import { sarifFormat } from "./sarif.ts";
import { taskFilesFormat } from "./task-files.ts";
import { xlsxFormat } from "./xlsx.ts";

/** A file goes to the first that accepts it. */
export const FORMATS: Format[] = [
  xlsxFormat,
  sarifFormat,
  exportFormat,
  issuesFormat,
  csvFormat,
  adrFormat,
  taskFilesFormat,
  markdownFormat,
];
