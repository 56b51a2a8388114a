/** The table's filters, as flags. */
import { type Command, Option } from "commander";
import { FACETS, SORT_KEYS } from "../catalogue/query/filter.ts";
import { collect } from "./command.ts";

export function addFilterOptions(command: Command): Command {
  for (const facet of FACETS.filter((each) => each !== "state" && each !== "inProgress"))
    command.option(`--${facet} <values>`, `only findings with this ${facet}; a,b means either`, collect);
  return command
    .option("--state <state>", "open for every status that is not closed, or closed", collect)
    .option(
      "--in-progress [requests]",
      "only findings that these merge requests are fixing, or that any is",
      (value, earlier?: string[] | true) => collect(value, earlier === true ? [] : earlier),
    )
    .option("--extra <field=values>", "only findings with these values in a field under extra", collect)
    .option("--path <path>", "only findings with a defect site in this file or folder")
    .option("--compare <runtimes>", "a,b: only findings that are open on either; group them by side")
    .option("--not <facet=values>", "leave out findings with these values", collect)
    .option("-q, --text <words>", "only findings whose text holds all these words")
    .option("--only", "with --runtime or --view: leave out findings that affect other runtimes too")
    .option("--inherited", "with --runtime or --view: add inherited findings and those in shared code")
    .option("--view <name>", "start from a view in catalogue.yaml")
    .addOption(
      new Option("--sort <column>", "a leading - reverses it").choices(SORT_KEYS.flatMap((key) => [key, `-${key}`])),
    );
}
