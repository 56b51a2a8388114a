import { expect, test } from "vitest";
import { layOutChart } from "../../src/site/data/bar-chart.ts";

const bar = (name, value, below) => ({ name, tone: "low", value, below });
const extents = ({ rectangles }) => rectangles.map(({ title, box }) => [title, box.y, box.height]);

test("bars stack from the axis, in proportion, and an empty one is not drawn", () => {
  const chart = layOutChart([{ label: "W01", bars: [bar("S1", 1), bar("S2", 0), bar("S3", 3)] }]);
  expect(extents(chart)).toEqual([
    ["W01: 1 S1", 90.5, 27.5],
    ["W01: 3 S3", 8, 82.5],
  ]);
  expect(chart.gridLines.map(({ value }) => value)).toEqual([4, 2, 0]);
});

test("bars above and below the axis share one scale", () => {
  expect(extents(layOutChart([{ label: "W01", bars: [bar("opened", 1), bar("closed", 2, true)] }]))).toEqual([
    ["W01: 1 opened", 35.5, 27.5],
    ["W01: 2 closed", 63, 55],
  ]);
});
