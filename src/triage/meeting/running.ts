/** A meeting while it runs: its choices so far, and the ways to change them. */
import { isPerRuntime } from "../../../schema/fields.ts";
import type { Choice, Value } from "../../../schema/meeting.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { hasContent, isSameSubject, isSameValue, needsSplit, type Subject } from "./choice.ts";
import type { MeetingContext } from "./context.ts";
import { type MeetingFinding, readField, splitName } from "./draft.ts";
import { resolveChoices } from "./resolve.ts";

export interface RunningMeeting {
  /** The day on which it began. */
  date: string;
  notes: string;
  choices: Choice[];
  /** The choices as they were last downloaded or saved. They may have been applied, though the site doesn't show it. */
  sent?: Choice[];
  /** How many entries its minutes are known to have. None of them can be the record of a choice that is made now. */
  minutesSeen?: number;
}

export function isEmpty({ notes, choices }: RunningMeeting): boolean {
  return choices.length === 0 && !notes.trim();
}

/** Changes its own copy of a meeting. Each id is that of a finding which the context knows. */
export class MeetingEditor {
  readonly context: MeetingContext;
  readonly meeting: RunningMeeting;

  constructor(context: MeetingContext, meeting: RunningMeeting) {
    this.context = context;
    this.meeting = { ...meeting };
  }

  finding(id: string): MeetingFinding {
    return this.context.find(id) as MeetingFinding;
  }

  choiceFor({ id, runtime }: Subject, minutesSeen = this.meeting.minutesSeen): Choice {
    const made = this.meeting.choices.find((each) => isSameSubject(each, { id, runtime }));
    return made ?? { id, title: this.context.find(id)?.title, runtime, minutesSeen };
  }

  /** A choice that is left to say nothing is dropped. */
  update(subject: Subject, parts: Partial<Choice>): void {
    const { choices } = this.meeting;
    const old = this.choiceFor(subject);
    const updated = [...new Set([...choices, old])].map((each) => (each === old ? { ...old, ...parts } : each));
    this.meeting.choices = updated.filter(hasContent);
  }

  /** Gives a field's value as it is chosen, or else as the meeting's other choices leave it. */
  valuesFor({ id, runtime }: Subject): (field: string) => Value {
    const { context, meeting } = this;
    const [own, forWhole] = [this.choiceFor({ id, runtime }).set, this.choiceFor({ id }).set];
    // Only a merge lets another finding's choices bear on this one. Its own would only show it as a duplicate.
    const merged = new Set(meeting.choices.flatMap((each) => (each.merge ? each.id : [])));
    const relevant = meeting.choices
      .filter((each) => each.id === id || merged.has(each.id))
      .map((each) => (each.id === id ? { ...each, merge: undefined } : each));
    const { find } = resolveChoices(context, relevant);
    const splitOff = runtime === undefined ? undefined : find(splitName(id, runtime));
    return (field) => {
      const isOverridden = runtime !== undefined && field in (this.finding(id).byRuntime[runtime] ?? {});
      // A choice that is still in question is in no result.
      const change = own?.[field] ?? (isOverridden ? undefined : forWhole?.[field]);
      if (change) return change.to;
      if (field === "resolution" && own?.status) return null;
      return readField(context, splitOff ?? (find(id) as MeetingFinding), splitOff ? undefined : runtime, field);
    };
  }

  /** Without a value, it takes the choice of that field back. So does the value that the field would have anyway. */
  setValue({ id, runtime: asked }: Subject, field: string, to?: Value): void {
    // What is true on one runtime is true of the finding, so it is chosen there, and only once.
    const there = this.choiceFor({ id, runtime: asked });
    const runtime = isPerRuntime(field) || needsSplit(field) || there.split || there.set?.[field] ? asked : undefined;
    const subject = { id, runtime };
    const { set = {} } = this.choiceFor(subject);
    const { [field]: _, ...others } = set;
    const unchosen = new MeetingEditor(this.context, this.meeting);
    unchosen.update(subject, { set: others });
    const isTakenBack = to === undefined || isSameValue(to, unchosen.valuesFor(subject)(field));
    const from = readField(this.context, this.finding(id), runtime, field);
    this.update(subject, { set: isTakenBack ? others : { ...set, [field]: { from, to } } });
  }

  /** A runtime that is open by a status of its own would stay open when the whole finding is closed, so it follows. */
  setStatus(subject: Subject, status: string): void {
    const { config } = this.context;
    const chosenOn = (runtime?: string): Value | undefined =>
      this.choiceFor({ id: subject.id, runtime }).set?.status?.to;
    const earlier = chosenOn();
    this.setValue(subject, "status", status);
    const following = chosenOn() && !isOpen(config, status) ? status : undefined;
    for (const [runtime, own] of Object.entries(subject.runtime ? {} : this.finding(subject.id).byRuntime))
      if (own.status && isOpen(config, own.status) && [undefined, earlier].includes(chosenOn(runtime)))
        this.setValue({ id: subject.id, runtime }, "status", following);
  }

  /** Adds one id to a relation, or takes that back. */
  relate(id: string, field: "related" | "causedBy", other: string, isOn: boolean): void {
    const stated = this.finding(id)[field];
    const others = [this.choiceFor({ id }).set?.[field]?.to ?? stated].flat().filter((each) => each !== other);
    const to = isOn || stated.includes(other) ? [...others, other] : others;
    this.setValue({ id }, field, isSameValue(to, stated) ? undefined : to);
  }

  /** Of two likely duplicates, the `survivor` takes the other. Without one they are named as related. */
  settlePair([first = "", second = ""]: string[], survivor?: string): void {
    this.unmerge(first, second);
    this.unmerge(second, first);
    if (survivor) this.update({ id: survivor === first ? second : first }, { merge: { into: survivor } });
    this.relate(first, "related", second, !survivor);
  }

  /** Of a suggested group, the `accepted` share the `cause`. Any others are named as related, so as not to come back. */
  settleGroup(members: string[], cause?: string, accepted = members): void {
    for (const [position, id] of members.entries())
      for (const [index, other] of members.entries()) {
        this.relate(id, "causedBy", other, other === cause && id !== cause && accepted.includes(id));
        this.relate(id, "related", other, cause ? other === cause && !accepted.includes(id) : index < position);
      }
  }

  /** Takes back all that was chosen for a finding, and a merge into it from the one that is shown beside it. */
  undo(id: string, partner?: string): void {
    this.meeting.choices = this.meeting.choices.filter((choice) => choice.id !== id);
    if (partner) this.unmerge(partner, id);
  }

  /** A merge into a third finding was chosen in another row, and stays. */
  unmerge(id: string, into: string): void {
    if (this.choiceFor({ id }).merge?.into === into) this.update({ id }, { merge: undefined });
  }

  /** A value that was sent and is then taken back must be asked for again, in case that outcome has been applied. */
  reverseSent(): void {
    for (const sent of this.meeting.sent ?? [])
      for (const [field, { from, to }] of Object.entries(sent.split ? {} : (sent.set ?? {}))) {
        const { set, minutesSeen } = this.choiceFor(sent, sent.minutesSeen);
        if (!set?.[field] && !isSameValue(from, to))
          this.update(sent, { minutesSeen, set: { ...set, [field]: { from, to: from } } });
      }
  }
}
