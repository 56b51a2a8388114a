// The benchmark's table, in markdown.
import { median } from "./measure.js";

export const HEADING = "| Work | Ours | Peer | Ratio | Target |\n|---|---|---|---|---|";

/**
 * `ours` and `peer.samples` hold one `{ seconds, megabytes? }` for each turn. With a peer, `target` is the highest ratio,
 * and without, the most seconds. A figure that is no time comes as the text `value`, with a text `target` and `met`.
 */
export function describeRow({ what, ours, peer, target, value, met }) {
  const ratio = peer && median(ours.map(({ seconds }, turn) => seconds / peer.samples[turn].seconds));
  const isMet = met ?? (ours && (ratio ?? medianOf(ours, "seconds")) <= target);
  const aim = value === undefined && !peer && target ? describeTime(target) : target;
  const cells = [
    what,
    value ?? describeSamples(ours),
    peer ? `${peer.name}: ${describeSamples(peer.samples)}` : "",
    ratio?.toFixed(2) ?? "",
    target === undefined ? "" : `${aim}, ${isMet ? "met" : "**missed**"}`,
  ];
  return `| ${cells.join(" | ")} |`;
}

function describeSamples(samples) {
  const memory = samples[0].megabytes ? `, ${Math.round(medianOf(samples, "megabytes"))} MB` : "";
  return describeTime(medianOf(samples, "seconds")) + memory;
}

function describeTime(seconds) {
  return seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
}

function medianOf(samples, figure) {
  return median(samples.map((sample) => sample[figure]));
}
