/** What a meeting's page knows of the catalogue: at first its own rows, and then all that the site has. */
import type { Vocabulary } from "../../catalogue/model/model.ts";
import type { MeetingContext } from "../../triage/meeting/context.ts";
import type { MeetingFinding } from "../../triage/meeting/draft.ts";
import type { PublishedState } from "../data/meeting.ts";
import { currentMeeting } from "./meeting-store.ts";

export class KnownFindings {
  readonly vocabulary: Vocabulary;
  readonly #byName = new Map<string, MeetingFinding>();
  published?: PublishedState;

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  add(finding: MeetingFinding): void {
    for (const alias of finding.aliases) if (!this.find(alias)) this.#byName.set(alias.toLowerCase(), finding);
    this.#byName.set(finding.id.toLowerCase(), finding);
  }

  /** By its id or an earlier one, in any letter case. */
  readonly find = (id = ""): MeetingFinding | undefined => this.#byName.get(id.toLowerCase());

  context(date = currentMeeting().date): MeetingContext {
    return { ...this.vocabulary, date, find: this.find, minutes: this.minutesOf(date)?.decisions ?? [] };
  }

  minutesOf(date: string): PublishedState["meetings"][number] | undefined {
    return this.published?.meetings.find((meeting) => meeting.date === date);
  }
}
