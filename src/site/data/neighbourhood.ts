/** A record among those that it links to and that link to it, laid out left to right. */
import dagre from "@dagrejs/dagre";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { RELATION_LABELS } from "../../catalogue/model/relations.ts";

const MOST_ON_A_SIDE = 6;
export const NODE_HEIGHT = 22;

interface Point {
  x: number;
  y: number;
}

interface Layout {
  width: number;
  height: number;
  /** The centre, then those on the left, then those on the right. */
  nodes: Point[];
  /** An SVG path for each node but the centre. */
  edges: string[];
}

export interface Neighbourhood {
  width: number;
  height: number;
  nodeWidth: number;
  nodes: (Point & { id: string; edge?: string; mutual?: boolean; relation?: string })[];
  /** How many neighbours there is no room for. */
  hidden: number;
}

export function neighbourhood(record: CatalogueRecord): Neighbourhood | undefined {
  const relations = new Map(
    record.relations.filter(({ type }) => type !== "related").map(({ id, type }) => [id, RELATION_LABELS[type]]),
  );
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
  const nodeWidth = 16 + 7.3 * Math.max(...ids.map((id) => shortId(id).length));
  const { nodes, edges, width, height } = layOut(left.length, right.length, Math.round(nodeWidth));
  return {
    width,
    height,
    nodeWidth: Math.round(nodeWidth),
    nodes: ids.map((id, index) => ({
      ...(nodes[index] as Point),
      id,
      edge: edges[index - 1],
      mutual: links.has(id) && backlinks.has(id),
      relation: relations.get(id),
    })),
    hidden: incoming.length + record.links.length - left.length - right.length,
  };
}

export function shortId(id: string): string {
  return id.length > 13 ? `${id.slice(0, 12)}…` : id;
}

/** A layout takes milliseconds, and thousands of records share a few shapes. */
const layouts = new Map<string, Layout>();

function layOut(left: number, right: number, width: number): Layout {
  const shape = `${left} ${right} ${width}`;
  const known = layouts.get(shape);
  if (known) return known;

  const graph = new dagre.graphlib.Graph().setGraph({ rankdir: "LR", nodesep: 8, ranksep: 44, marginx: 2, marginy: 2 });
  const names = Array.from({ length: 1 + left + right }, (_, index) => String(index));
  for (const name of names) graph.setNode(name, { width, height: NODE_HEIGHT });
  const ends = names.slice(1).map((name, index): [string, string] => (index < left ? [name, "0"] : ["0", name]));
  for (const [from, to] of ends) graph.setEdge(from, to, {});
  dagre.layout(graph);

  const at = (name: string): Point => ({ x: Math.round(graph.node(name).x), y: Math.round(graph.node(name).y) });
  const curve = (from: Point, to: Point): string => {
    const middle = (from.x + to.x) / 2;
    return `M${from.x + width / 2 + 2} ${from.y}C${middle} ${from.y} ${middle} ${to.y} ${to.x - width / 2 - 2} ${to.y}`;
  };
  const layout = {
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    nodes: names.map(at),
    edges: ends.map(([from, to]) => curve(at(from), at(to))),
  };
  layouts.set(shape, layout);
  return layout;
}
