/** Finds the reports of a test run, and reads them as one. */
import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import fastGlob from "fast-glob";
import { UsageError } from "../base/text/errors.ts";
import { LIMITS, refuseLargeFile } from "../base/text/limits.ts";
import { parseJunit } from "./parse-junit.ts";
import { mergeResults, type TestResult } from "./results.ts";

/** The elements in which JUnit's dialects, NUnit, xUnit.net and Visual Studio write a test's result. */
const TEST_ELEMENT = /<(?:\w+:)?(?:testsuites?|testcase|test-case|test-run|assemblies|UnitTestResult)[\s/>]/i;
/** A stack trace has `<anonymous>` in it, and a failed download is a web page. Either may stand where a report should. */
const STARTS_AS_XML =
  /^\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->).)*-->\s*|<!DOCTYPE[^>]*>\s*)*<(?!html\b)[a-z][\w:.-]*[\s/>]/is;

/** The tests in some reports, each once. A path is a file, a folder of `.xml` files, or a glob. */
export function readReports(paths: readonly string[], warn?: (message: string) => void): TestResult[] {
  const others: string[] = [];
  const reports = [...new Set(paths.flatMap(reportFiles))].flatMap((file) => {
    const xml = readReport(file);
    // Build tools put summaries and coverage beside the reports. What holds tests, or is no XML, may hide a failure.
    if (TEST_ELEMENT.test(xml) || !STARTS_AS_XML.test(xml)) return [parseJunit(file, xml)];
    others.push(file);
    return [];
  });
  if (reports.length === 0) return others.flatMap((file) => parseJunit(file, readReport(file)));
  for (const file of others) warn?.(`${file} has no <testsuite>, so it was not read as a test report.`);
  return mergeResults(reports.flat());
}

export function reportFiles(path: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) return [path];
  const pattern = stats ? `${fastGlob.convertPathToPattern(path)}/**/*.[xX][mM][lL]` : path;
  // Links to files count, since Bazel and Nix publish reports that way. Links to folders could go round in a circle.
  const options = { ignore: ["**/node_modules/**"], followSymbolicLinks: false, onlyFiles: false };
  const files = fastGlob.sync(pattern, options).filter((file) => !statSync(file).isDirectory());
  if (files.length === 0) throw new UsageError(`There is no test report at ${path}.`);
  return files.sort();
}

function readReport(file: string): string {
  const [tooLarge] = refuseLargeFile(file, statSync(file).size, LIMITS.inputBytes);
  if (tooLarge) throw new UsageError(`${file}: ${tooLarge.message}`);
  const bytes = readFileSync(file);
  if (isUtf8(bytes)) return bytes.toString();
  throw new UsageError(`${file} is not UTF-8, so its tests' names can't be read. Have the runner write it in UTF-8.`);
}
