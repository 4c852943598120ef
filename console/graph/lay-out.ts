import type { Drawing } from "../../contracts/api.ts";

export interface Place {
  x: number;
  y: number;
  radius: number;
  /** Where the node's name goes. */
  label: "above" | "below" | "left" | "right";
}

const BEFORE = ["__start__", "route"];
const AFTER = ["tally", "summarize", "decide", "__end__"];
const STEP_RADIUS = 13;
const SPECIALIST_RADIUS = 19;
const STEP_GAP = 58;
const ROW_GAP = 78;
const RING_GAP = 72;
const LEAST_RING = 74;
const MOST_IN_COLUMN = 3;
/** From this many specialists on, names go beside the ring, and the picture needs more room and zoom buttons. */
export const LARGE_TEAM = 7;
const MARGIN = { left: 72, right: 104, upright: 60 };

/** Places each node's centre: the supervisor's steps at the two sides, and the specialists between them. */
export function layOut({ nodes, edges }: Drawing, specialists: string[]): Map<string, Place> {
  const ids = nodes.map(({ id }) => id);
  const members = specialists.filter((id) => ids.includes(id));
  const mesh = edges.some(({ source, target }) => members.includes(source) && members.includes(target));
  const large = members.length >= LARGE_TEAM;
  const ring = members.length > (mesh ? 2 : MOST_IN_COLUMN);
  const reach = Math.max(LEAST_RING, (members.length * RING_GAP) / (2 * Math.PI));
  const places = new Map<string, Place>();

  members.forEach((id, position) => {
    // The ring is turned by half a step if a specialist would otherwise sit on the line from the route.
    const angle = (2 * Math.PI * (position - (members.length % 4 === 0 ? 0.5 : 0))) / members.length;
    const x = ring ? reach * Math.sin(angle) : 0;
    const y = ring ? -reach * Math.cos(angle) : (position - (members.length - 1) / 2) * (mesh ? 120 : ROW_GAP);
    const crowded = large && Math.abs(x) > reach / 2 + 1;
    // The line from the route runs between a pair, so their names go on the outside.
    const upright = (ring || members.length === 2) && y < 0 ? "above" : "below";
    places.set(id, { x, y, radius: SPECIALIST_RADIUS, label: crowded ? (x < 0 ? "left" : "right") : upright });
  });

  const side = reach + (large ? 150 : 72);
  const others = ids.filter((id) => !places.has(id) && !BEFORE.includes(id));
  const after = others.toSorted((a, b) => AFTER.indexOf(a) - AFTER.indexOf(b));
  BEFORE.forEach((id, position) => {
    places.set(id, { x: -side, y: (position - 1) * STEP_GAP, radius: STEP_RADIUS, label: "left" });
  });
  after.forEach((id, position) => {
    const y = (position - Math.max(0, after.length - 3)) * STEP_GAP;
    places.set(id, { x: side, y, radius: STEP_RADIUS, label: "right" });
  });
  return places;
}

/** The room that the nodes and their names take. */
export function boundsOf(places: Place[]) {
  const left = Math.min(...places.map(({ x }) => x)) - MARGIN.left;
  const right = Math.max(...places.map(({ x }) => x)) + MARGIN.right;
  const top = Math.min(...places.map(({ y }) => y)) - MARGIN.upright;
  const bottom = Math.max(...places.map(({ y }) => y)) + MARGIN.upright;
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/**
 * Returns a curve from the rim of one node to the rim of another. With a `bend`, the edge in the other direction curves
 * the other way.
 */
export function pathBetween(from: Place, to: Place, bend: number): string {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const middle = {
    x: (from.x + to.x) / 2 - ((to.y - from.y) / length) * bend,
    y: (from.y + to.y) / 2 + ((to.x - from.x) / length) * bend,
  };
  const rim = ({ x, y, radius }: Place) => {
    const share = (radius + 4) / (Math.hypot(middle.x - x, middle.y - y) || 1);
    return `${x + (middle.x - x) * share} ${y + (middle.y - y) * share}`;
  };
  return `M${rim(from)}Q${middle.x} ${middle.y} ${rim(to)}`;
}
