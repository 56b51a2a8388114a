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
  const tallest = (isBelow: boolean): number =>
    Math.max(
      0,
      ...columns.map(({ bars }) =>
        bars.reduce((sum, { value, below = false }) => sum + (below === isBelow ? value : 0), 0),
      ),
    );
  const isTwoSided = columns.some(({ bars }) => bars.some(({ below }) => below));
  const most = roundUp(Math.max(tallest(false), tallest(true)));
  const axis = isTwoSided ? (FRAME.top + FRAME.bottom) / 2 : FRAME.bottom;
  const unit = (axis - FRAME.top) / most;
  const slot = (FRAME.width - FRAME.left - LABEL_WIDTH / 3) / Math.max(FEWEST_SLOTS, columns.length);
  const centreOf = (index: number): number => FRAME.left + (index + 0.5) * slot;

  const rectangles = columns.flatMap(({ label, bars }, index) => {
    let [up, down] = [axis, axis];
    return bars
      .filter(({ value }) => value > 0)
      .map(({ name, tone, value, below }) => {
        const height = value * unit;
        const y = below ? down : up - height;
        if (below) down += height;
        else up -= height;
        const box = {
          x: short(centreOf(index) - slot * 0.4),
          y: short(y),
          width: short(slot * 0.8),
          height: short(height),
        };
        return { box, tone, title: `${label}: ${value} ${name}` };
      });
  });

  const everyNth = Math.ceil(LABEL_WIDTH / slot);
  return {
    rectangles,
    gridLines: [most, isTwoSided ? -most : most / 2, 0].map((value) => ({
      y: axis - value * unit,
      value: Math.abs(value),
    })),
    // Counted from the right, so that the latest week always has its label.
    labels: columns
      .map(({ label }, index) => ({ label, x: short(centreOf(index)) }))
      .filter((_, index) => (columns.length - 1 - index) % everyNth === 0),
  };
}

/** A round, even number just above, so that its half is whole too. */
function roundUp(value: number): number {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(value / 10 || 1)));
  return Math.max(1, Math.ceil(value / step)) * step;
}

function short(length: number): number {
  return Math.round(length * 10) / 10;
}
