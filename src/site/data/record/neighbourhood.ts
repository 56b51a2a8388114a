/** A record among those that it links to and that link to it, laid out left to right. */
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";

const MOST_ON_A_SIDE = 6;
export const NODE_HEIGHT = 22;
const [ROW_GAP, COLUMN_GAP, MARGIN] = [8, 44, 2];

interface Point {
  x: number;
  y: number;
}

export interface Neighbourhood {
  width: number;
  height: number;
  nodeWidth: number;
  nodes: (Point & { id: string; edge?: string; mutual?: boolean; relation?: string })[];
  /** How many neighbours there is no room for. */
  hidden: number;
}

/** `relations` names the typed relation to each neighbour that has one. */
export function neighbourhood(record: CatalogueRecord, relations: Map<string, string>): Neighbourhood | undefined {
  const typedFirst = (ids: string[]): string[] => [
    ...ids.filter((id) => relations.has(id)),
    ...ids.filter((id) => !relations.has(id)),
  ];
  const [links, backlinks] = [new Set(record.links), new Set(record.backlinks)];
  const incoming = record.backlinks.filter((id) => !links.has(id));
  const [left, right] = [
    typedFirst(incoming).slice(0, MOST_ON_A_SIDE),
    typedFirst(record.links).slice(0, MOST_ON_A_SIDE),
  ];
  if (left.length + right.length === 0) return undefined;

  const ids = [record.id, ...left, ...right];
  const nodeWidth = Math.round(16 + 7.3 * Math.max(...ids.map((id) => shortId(id).length)));
  const { nodes, ...size } = layOut(left.length, right.length, nodeWidth);
  return {
    ...size,
    nodeWidth,
    nodes: nodes.map((node, index) => {
      const id = ids[index] ?? "";
      return { ...node, id, mutual: links.has(id) && backlinks.has(id), relation: relations.get(id) };
    }),
    hidden: incoming.length + record.links.length - left.length - right.length,
  };
}

export function shortId(id: string): string {
  return id.length > 13 ? `${id.slice(0, 12)}…` : id;
}

/** Up to three columns, each centred on the record's row. The centre comes first, then the left, then the right. */
function layOut(left: number, right: number, nodeWidth: number) {
  const [columnStep, rowStep] = [nodeWidth + COLUMN_GAP, NODE_HEIGHT + ROW_GAP];
  const height = Math.max(left, right) * rowStep - ROW_GAP + 2 * MARGIN;
  const centre = { x: MARGIN + nodeWidth / 2 + (left > 0 ? columnStep : 0), y: height / 2 };
  const column = (length: number, x: number): Point[] =>
    Array.from({ length }, (_, row) => ({ x, y: centre.y + (row - (length - 1) / 2) * rowStep }));
  const [sources, targets] = [column(left, centre.x - columnStep), column(right, centre.x + columnStep)];

  const curve = (from: Point, to: Point): string => {
    const [middle, reach] = [(from.x + to.x) / 2, nodeWidth / 2 + MARGIN];
    return `M${from.x + reach} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x - reach} ${to.y}`;
  };
  return {
    width: (targets[0] ?? centre).x + nodeWidth / 2 + MARGIN,
    height,
    nodes: [
      centre,
      ...sources.map((source) => ({ ...source, edge: curve(source, centre) })),
      ...targets.map((target) => ({ ...target, edge: curve(centre, target) })),
    ],
  };
}
