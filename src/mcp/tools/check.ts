import { count } from "../../../schema/wording.ts";
import { isError } from "../../base/text/diagnostic.ts";
import { checkCatalogue } from "../../catalogue/rules/check.ts";
import { diagnosticLine, page } from "../lines.ts";
import { perState } from "../session.ts";
import { offset, type ToolFactory, tool } from "../tool.ts";

export const check: ToolFactory = () => {
  const problemsOf = perState(checkCatalogue);
  return tool({
    name: "check",
    description:
      "Validate the catalogue, as CI does. Errors come first. Call it after you edit a record's file yourself.",
    effect: "reads",
    input: () => ({ offset }),
    run({ offset }, loaded) {
      const problems = problemsOf(loaded).toSorted((a, b) => Number(isError(b)) - Number(isError(a)));
      const errors = problems.filter(isError).length;
      const heading = `${count(errors, "error")}, ${count(problems.length - errors, "warning")}.`;
      return [heading, ...page(problems, offset, diagnosticLine)];
    },
  });
};
