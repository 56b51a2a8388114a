// What the benchmarks that compare two programs share.
import { InvalidArgumentError } from "commander";

export function positive(text) {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError(`"${text}" is not a positive whole number.`);
}

/** `most` is the target, if there is one. */
export function describeRatio(subject, ratio, most) {
  const verdict = most === undefined ? "" : `, target ${most}×: ${ratio <= most ? "met" : "missed"}`;
  return `- ${subject}: ${ratio.toFixed(2)}×${verdict}`;
}
