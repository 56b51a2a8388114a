import { isSetAside, type Queue } from "../catalogue/history/queue.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { severityRank } from "../catalogue/model/status.ts";
import { describeReasons } from "./describe.ts";
import type { Judgement, Proof } from "./verdicts.ts";

/** The queues that head a triage. A review can put off a finding that may be fixed, but never a regression. */
export function proofQueues({ config }: Catalogue, { judgements }: Proof, today: string): Queue[] {
  const rank = ({ finding }: Judgement): number => severityRank(config, finding.severity);
  const entries = (wanted: Judgement[]): Queue["entries"] =>
    wanted.sort((a, b) => rank(a) - rank(b)).map((each) => ({ id: each.finding.id, reason: describeReasons(each) }));
  const regressed = judgements.filter(({ verdict }) => verdict === "regressed");
  const maybeFixed = judgements.filter(
    ({ verdict, finding }) => verdict === "maybe-fixed" && !isSetAside(config, finding, today),
  );
  return [
    { name: "regressed", title: "Regressed", entries: entries(regressed) },
    { name: "maybe-fixed", title: "Maybe fixed", entries: entries(maybeFixed) },
  ];
}
