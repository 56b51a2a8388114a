/** The geometry of a bar chart with one column a week. */

export interface Column {
  label: string;
  /** Stacked from the axis in this order: upwards, or downwards if `below`. */
  bars: { name: string; tone: string; value: number; below?: boolean }[];
}

export const FRAME = { width: 420, height: 140, left: 38, top: 8, bottom: 118 };

/** With fewer weeks than this, the columns stay as narrow as if there were so many. */
const FEWEST_SLOTS = 12;
const LABEL_WIDTH = 70;

export function layOutChart(columns: Column[]) {
  const stacked = columns.flatMap(({ label, bars }, index) => {
    const ends = { above: 0, below: 0 };
    return bars.map((bar) => {
      const side = bar.below ? "below" : "above";
      ends[side] += bar.value;
      return { ...bar, label, index, end: ends[side] };
    });
  });
  const isTwoSided = stacked.some(({ below }) => below);
  const most = roundUp(Math.max(0, ...stacked.map(({ end }) => end)));
  const axis = isTwoSided ? (FRAME.top + FRAME.bottom) / 2 : FRAME.bottom;
  const yOf = (value: number): number => short(axis - (value * (axis - FRAME.top)) / most);
  const slot = (FRAME.width - FRAME.left - LABEL_WIDTH / 3) / Math.max(FEWEST_SLOTS, columns.length);
  const xOf = (slots: number): number => short(FRAME.left + slots * slot);

  return {
    rectangles: stacked
      .filter(({ value }) => value > 0)
      .map(({ name, tone, value, below, label, index, end }) => {
        const [y, height] = [yOf(below ? value - end : end), short(axis - yOf(value))];
        return {
          tone,
          title: `${label}: ${value} ${name}`,
          box: { x: xOf(index + 0.1), y, width: short(slot * 0.8), height },
        };
      }),
    gridLines: [most, isTwoSided ? -most : most / 2, 0].map((value) => ({ y: yOf(value), value: Math.abs(value) })),
    // Counted from the right, so that the latest week always has its label.
    labels: columns
      .map(({ label }, index) => ({ label, x: xOf(index + 0.5) }))
      .filter((_, index) => (columns.length - 1 - index) % Math.ceil(LABEL_WIDTH / slot) === 0),
  };
}

/** A round, even number just above, so that its half is whole too. */
function roundUp(value: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 10 || 1)));
  return Math.max(1, Math.ceil(value / step)) * step;
}

const short = (length: number): number => Math.round(length * 10) / 10;
