import {
  Controls,
  type Edge,
  type EdgeProps,
  getViewportForBounds,
  ReactFlow,
  useReactFlow,
  useViewportStore,
} from "@xyflow/react";
import { t } from "../i18n/translate.ts";
import "@xyflow/react/dist/base.css";
import { memo, useEffect, useMemo } from "react";
import type { Drawing } from "../../contracts/api.ts";
import { consultNode } from "../../contracts/team-names.ts";
import "./graph.css";
import { type GraphNode, GraphNodeView } from "./graph-node.tsx";
import { boundsOf, LARGE_TEAM, layOut, type Place, pathBetween } from "./lay-out.ts";
import { type Activity, edgeId } from "./read-activity.ts";

type GraphEdge = Edge<{ path: string }>;

const EdgeView = ({ data }: EdgeProps<GraphEdge>) => <path d={data?.path} />;
const NODE_TYPES = { node: GraphNodeView };
const EDGE_TYPES = { edge: EdgeView };
const MESH_BEND = 12;
const LEAST_ZOOM = 0.1;
const MOST_FITTED_ZOOM = 1.1;

/**
 * Fits the graph to its frame. React Flow's own fitting ignores the names beside the nodes, and does not follow a
 * resize.
 */
function FitToFrame({ places }: { places: Map<string, Place> }) {
  const { setViewport } = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  useEffect(() => {
    const bounds = boundsOf([...places.values()]);
    if (width > 0) void setViewport(getViewportForBounds(bounds, width, height, LEAST_ZOOM, MOST_FITTED_ZOOM, 0));
  }, [width, height, places, setViewport]);
  return null;
}

interface Props {
  drawing: Drawing;
  team: { specialists: { name: string }[] };
  activity?: Activity;
}

/** Draws exactly the nodes and edges that the server read from its compiled graph. */
export const Graph = memo(function Graph({ drawing, team, activity }: Props) {
  const names = useMemo(() => new Map(team.specialists.map(({ name }) => [consultNode(name), name])), [team]);
  const places = useMemo(() => layOut(drawing, [...names.keys()]), [drawing, names]);
  const large = names.size >= LARGE_TEAM;

  const nodes = drawing.nodes.flatMap(({ id }): GraphNode[] => {
    const place = places.get(id);
    if (!place) return [];
    const { x, y, radius, label } = place;
    const size = { width: 2 * radius, height: 2 * radius };
    const data = { label, team, specialist: names.get(id), state: activity?.nodes[id] };
    return [{ id, type: "node", position: { x: x - radius, y: y - radius }, ...size, measured: size, data }];
  });

  const resting = useMemo(
    () =>
      drawing.edges.flatMap(({ source, target }): GraphEdge[] => {
        const [from, to] = [places.get(source), places.get(target)];
        if (!from || !to) return [];
        const mesh = names.has(source) && names.has(target);
        const data = { path: pathBetween(from, to, mesh ? MESH_BEND : 0) };
        const look = { className: mesh ? "mesh" : "flow", domAttributes: { "aria-hidden": true } };
        return [{ id: edgeId(source, target), type: "edge", source, target, data, ...look }];
      }),
    [drawing, places, names],
  );
  const edges = resting.map((edge) => {
    const state = activity?.edges[edge.id];
    return state ? { ...edge, className: `${edge.className} ${state}` } : edge;
  });

  return (
    <figure className="graph" data-large={large} aria-label={t("The team's graph")}>
      <ReactFlow
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        minZoom={LEAST_ZOOM}
        nodesDraggable={false}
        nodesConnectable={false}
        nodesFocusable={false}
        edgesFocusable={false}
        elementsSelectable={false}
        panOnDrag={large}
        zoomOnPinch={large}
        zoomOnScroll={false}
        zoomOnDoubleClick={false}
        preventScrolling={false}
        deleteKeyCode={null}
        ariaLabelConfig={{
          "controls.ariaLabel": t("Zoom"),
          "controls.zoomIn.ariaLabel": t("Zoom In"),
          "controls.zoomOut.ariaLabel": t("Zoom Out"),
          "controls.fitView.ariaLabel": t("Fit View"),
        }}
        panActivationKeyCode={null}
      >
        <FitToFrame places={places} />
        {large && <Controls showInteractive={false} fitViewOptions={{ padding: 0.35 }} />}
      </ReactFlow>
      <svg className="unseen" aria-hidden="true">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX={6}
          refY={4}
          markerWidth={7}
          markerHeight={7}
          markerUnits="userSpaceOnUse"
          orient="auto-start-reverse"
        >
          <path d="M0 0.5 8 4 0 7.5z" fill="gray" />
        </marker>
      </svg>
    </figure>
  );
});
