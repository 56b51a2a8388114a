/** The table's filters, as flags. */
import { type Command, Option } from "commander";
import { FACETS, SORT_KEYS } from "../catalogue/query/filter.ts";
import { collect } from "./command.ts";

export function addFilterOptions(command: Command): Command {
  for (const facet of FACETS)
    command.option(`--${facet} <values>`, `only findings with this ${facet}; a,b means either`, collect);
  return command
    .option("--not <facet=values>", "leave out findings with these values", collect)
    .option("-q, --text <words>", "only findings whose text holds all these words")
    .option("--only", "with --runtime or --view: leave out findings that affect other runtimes too")
    .option("--inherited", "with --runtime or --view: add inherited findings and those in shared code")
    .option("--view <name>", "start from a view in catalogue.yaml")
    .addOption(
      new Option("--sort <column>", "a leading - reverses it").choices(SORT_KEYS.flatMap((key) => [key, `-${key}`])),
    );
}
