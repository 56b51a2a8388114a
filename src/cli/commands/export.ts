import type { Command } from "commander";
import { catalogueJson } from "../../exporters/json.ts";
import { type CommonOptions, command, formatOption, openCatalogue } from "../command.ts";
import { addFilterOptions, type FilterOptions, selectFindings } from "../filter-options.ts";
import { printJson } from "../terminal.ts";

export const exportCommand: Command = addFilterOptions(
  command("export", "print the catalogue in another format", "--format json > catalogue.json"),
)
  .addOption(formatOption(["json"]))
  .action((options: CommonOptions & FilterOptions) => {
    const catalogue = openCatalogue(options.dir);
    const { findings, isFiltered } = selectFindings(catalogue, options);
    printJson(catalogueJson({ findings, decisions: isFiltered ? [] : catalogue.decisions }));
  });
