/** The form for a new finding. It saves under `dev`, and anywhere else hands the file to the code host or the reader. */
import type { CreatedRecord } from "../../authoring/filing/create-record.ts";
import { nextId, randomId } from "../../authoring/ids/id-scheme.ts";
import { oneLine } from "../../base/text/plain-text.ts";
import { dayOf } from "../../catalogue/history/calendar.ts";
import type { FilingSettings } from "../data/filing.ts";
import type { NewFilePage } from "../data/source-links.ts";
import { SAVE_PATHS } from "../save-request.ts";
import { at, download, element, find, memoize } from "./dom.ts";
import { loadDuplicateFinder } from "./filing-duplicates.ts";
import { requestSave, saveToken } from "./save.ts";
import { storedValue } from "./storage.ts";

/** GitHub refuses an address of 8,192 bytes, and so does the nginx in front of GitLab. */
const LONGEST_ADDRESS = 8000;

const form = find<HTMLFormElement>(".filing");
const settings: FilingSettings = JSON.parse(form.dataset.settings ?? "");
const token = saveToken(form);

/** These outlive a reload, which `dev` makes after every change. */
const typed = storedValue<[name: string, value: string][]>("filing");
const lastResult = storedValue<{ text: string; id?: string }>("filed");
/** By area and title. The site learns of them only with its next build. */
const idsGiven = storedValue<Record<string, string>>("ids", "localStorage");

function readForm() {
  const data = new FormData(form);
  const one = (name: string): string | undefined => oneLine(String(data.get(name) ?? "")) || undefined;
  const unlessEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);
  const evidence = String(data.get("evidence")).split("\n").map(oneLine).filter(Boolean);
  const fields = {
    severity: one("severity"),
    verification: one("verification"),
    status: settings.defaults.status,
    provenance: unlessEmpty(data.getAll("provenance")),
    runtimes: unlessEmpty(data.getAll("runtimes")),
    owner: one("owner"),
    opened: dayOf(Date.now()),
    evidence: unlessEmpty(evidence) ?? settings.defaults.evidence,
  };
  return { area: one("area") ?? "", title: one("title") ?? "", fields, body: String(data.get("body")).trimEnd() };
}

/** A draft that is sent again keeps its id. */
function takeId(prefix: string, title: string, next = nextId([], prefix)): string {
  const [given, key] = [idsGiven.get() ?? {}, `${prefix} ${title}`];
  const taken = Object.values(given);
  given[key] ??= settings.hasUniqueIds ? randomId(prefix) : taken.includes(next) ? nextId(taken, prefix) : next;
  idsGiven.set(given);
  return given[key];
}

async function handOver(host?: NewFilePage): Promise<void> {
  const { formatYaml } = await import("../../base/yaml/format.ts");
  const { area: prefix, title, fields, body } = readForm();
  const area = settings.areas.find((each) => each.prefix === prefix);
  const id = takeId(prefix, title, area?.nextId);
  const path = `${area?.folder ?? `${prefix}/`}${id}.md`;
  const text = `---\n${formatYaml({ id, title, ...fields })}---\n${body && `\n${body}\n`}`;

  const name = `${host?.pathParameter}=${encodeURIComponent(host?.folder + path)}`;
  const address = `${host?.url}?${name}&${host?.textParameter}=${encodeURIComponent(text)}`;
  if (host && address.length <= LONGEST_ADDRESS) {
    window.open(address, "_blank", "noopener");
    return showResult({ text: `${id} is open on ${host.name}, in a new tab. Commit it there to a new branch.` });
  }
  download(`${id}.md`, "text/markdown", text);
  const reason = host ? `It is too long for an address on ${host.name}. ` : "";
  showResult({ text: `${reason}Add the downloaded file to the catalogue's folder, as ${path}.` });
}

async function save(button: HTMLButtonElement): Promise<void> {
  button.disabled = true;
  const answer = await requestSave<CreatedRecord>(SAVE_PATHS.finding, JSON.stringify(readForm()), token);
  button.disabled = false;
  if ("error" in answer) return showResult({ text: `Not saved. ${answer.error}` });
  form.reset();
  const remarks = [...answer.warnings.map(({ message }) => message), ...answer.advice];
  showResult({ id: answer.id, text: [` is saved in ${answer.file}. Review it, and commit it.`, ...remarks].join(" ") });
}

function showResult(result?: { text: string; id?: string }): void {
  lastResult.set(result);
  const notice = find("[data-result]", form);
  const link = result?.id && Object.assign(element("a", result.id), { href: at.record(result.id) });
  notice.replaceChildren(link ?? "", result?.text ?? "");
  notice.hidden = !result;
  find("[type=reset]", form).hidden = !result || Boolean(link);
  notice.scrollIntoView({ block: "nearest" });
}

const loadFinder = memoize(loadDuplicateFinder);
let timer: number | undefined;

async function showDuplicates(): Promise<void> {
  const lines = (await loadFinder())(readForm());
  find("[data-duplicates]", form).hidden = lines.length === 0;
  find("[data-duplicates] ul", form).innerHTML = lines.map((line) => `<li>${line}</li>`).join("");
}

function restore(entries: [name: string, value: string][]): void {
  for (const control of form.querySelectorAll<HTMLInputElement>("[name]")) {
    const values = entries.filter(([name]) => name === control.name).map(([, value]) => value);
    if (control.type === "checkbox" || control.type === "radio") control.checked = values.includes(control.value);
    else control.value = values[0] ?? "";
  }
  showDuplicates();
}

if (token) {
  find("[value=save]", form).hidden = false;
  form.querySelector("[value=host]")?.remove();
  find("[value=download]", form).className = "";
} else find("[value=save]", form).remove();

form.addEventListener("input", () => {
  typed.set([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  clearTimeout(timer);
  timer = window.setTimeout(showDuplicates, 200);
});
form.addEventListener("reset", () => {
  typed.set();
  find("[data-duplicates]", form).hidden = true;
  showResult();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const button = event.submitter as HTMLButtonElement;
  if (button.value === "save") save(button);
  else handOver(button.value === "host" ? settings.host : undefined);
});

const draft = typed.get();
if (draft) restore(draft);
showResult(lastResult.get());
