// What has a direction on the map: congestion trees, routing faults and a traced path.

import { count } from "./format.js";
import { bandAt, hostsId } from "./map-layout.js";
import { line } from "./map-lines.js";
import { signed } from "./map-modes.js";
import { cut, FONTS, widthOf } from "./map-names.js";

/** @import { Arrow, FabricMap, Hop, Path } from "./api.js" */
/** @import { Drawn } from "./map-elements.js" */
/** @import { Box, Layout } from "./map-layout.js" */

/**
 * @typedef {object} Step an arrow from one node to the next, of which one at least is a switch
 * @property {string} from a GUID
 * @property {string} to
 * @property {string} role
 * @property {string} [status]
 * @property {string} [tag] what stands for its host in blocks, where hosts have no shapes
 * @property {{tip: string[], label?: string, node: string, port?: number}} data
 */

/** More arrows than this would hide the map, so the last ones only outline their switches. */
const MOST_ARROWS = 200;
const MOST_TAGS = 8;
const TAG = { widest: 340, height: 24, padding: 20, gap: 12, below: 44 };

/**
 * The hops of a path whose cable has gone since it was traced.
 * @type {(map: FabricMap, path?: Path) => Hop[]}
 */
export function lostHops({ switches, trunks }, path) {
  const places = new Map(switches.map(({ guid }, index) => [guid, index]));
  return cablesOf(path)
    .filter(([hop, next]) => {
      const [near, far] = [
        { at: places.get(hop.guid) ?? Infinity, port: hop.outPort },
        { at: places.get(next.guid) ?? Infinity, port: next.inPort },
      ].sort((a, b) => a.at - b.at);
      // Two adapters that are cabled to each other are not on the map.
      if (near.at === Infinity) return false;
      const cables =
        far.at === Infinity
          ? switches[near.at].hosts
          : trunks.find(({ from, to }) => from === near.at && to === far.at)?.cables;
      return !cables || cables.missing.includes(near.port ?? 0);
    })
    .map(([hop]) => hop);
}

/** Each hop with the next one of its route. @type {(path?: Path) => [Hop, Hop][]} */
const cablesOf = (path) =>
  (path?.hops ?? []).flatMap((hop, at, hops) =>
    hops[at + 1]?.route === hop.route ? [[hop, hops[at + 1]]] : [],
  );

/** A route that has lost a cable is no longer the way that packets take. @type {(map: FabricMap, path?: Path) => Step[]} */
export function stepsOfPath(map, path) {
  const outdated = new Set(lostHops(map, path).map(({ route }) => route));
  const several = path?.hops.some(({ route }) => route > 1);
  return cablesOf(path)
    .filter(([hop]) => !outdated.has(hop.route))
    .map(([hop, next]) => {
      const first = hop.inPort === undefined;
      const ends = first ? [path?.from, hop.node] : [path?.to, next.node];
      return {
        from: hop.guid,
        to: next.guid,
        role: "route",
        tag: ends[several ? 0 : 1],
        data: {
          tip: [`${hop.node}[${hop.outPort}] → ${next.node}[${next.inPort}]`, next.problem ?? ""],
          label: next.problem ? "trace ends" : "",
          node: hop.guid,
          port: hop.outPort,
        },
      };
    });
}

/** @type {(map: FabricMap) => Step[]} */
export function stepsOfFindings({ arrows, switches }) {
  const guids = new Set(switches.map(({ guid }) => guid));
  return arrows
    .toSorted((a, b) => Number(a.role === "WAITING") - Number(b.role === "WAITING"))
    .map(({ role, from, to, status, word, text, cables }) => ({
      from: from.guid,
      to: to.guid,
      role: role.toLowerCase(),
      status,
      tag: role === "ROOT" && !guids.has(to.guid) ? `${signed({ status, word })}: ${to.label}` : "",
      data: {
        tip: [
          `${from.label} → ${to.label}`,
          text,
          cables > 1 ? `and ${count(cables - 1, "more cable")} on this line` : "",
        ],
        label:
          role === "CROWDED" ? "most routes" : role === "CYCLE" ? signed({ status, word }) : "",
        node: from.guid,
        port: from.port,
      },
    }));
}

/** @type {(layout: Layout, steps: Step[]) => Drawn[]} */
export function arrowsOf(layout, steps) {
  const { boxes, look } = layout;
  const tags = look === "rows" ? new Map() : tagsOf(layout, steps);
  const lines = steps.slice(0, MOST_ARROWS).flatMap(({ from, to, role, status, tag, data }, at) => {
    /** @type {(guid: string, other: string) => Box | undefined} */
    const boxOf = (guid, other) =>
      boxes.get(guid) ?? boxes.get(hostsId(other)) ?? tags.get(tag)?.box;
    const [start, end] = [boxOf(from, to), boxOf(to, from)];
    const classes = ["arrow", "outstanding", role, status ? `of-${status}` : ""];
    return start && end ? line(layout, start, end, { id: `arrow-${at}`, ...data }, classes) : [];
  });
  const labels = [...tags.values()].map(({ box: { id, x, y, width }, label, step }) => ({
    data: { ...step.data, id, width, label },
    classes: ["tag", step.role],
    position: { x, y },
  }));
  return [...labels, ...lines];
}

/**
 * Shapes below all blocks for the hosts at which arrows begin or end, each near its switches.
 * @type {(layout: Layout, steps: Step[]) => Map<string, {box: Box, label: string, step: Step}>}
 */
function tagsOf({ boxes, bands }, steps) {
  const y = Math.max(...bands.map(({ bottom }) => bottom)) + TAG.below;
  const band = bandAt(y, TAG.height, TAG.gap);
  const atHosts = steps.filter(({ from, to, tag }) => tag && boxes.has(from) !== boxes.has(to));
  const wanted = [...Map.groupBy(atHosts, ({ tag }) => tag ?? "")]
    .slice(0, MOST_TAGS)
    .map(([tag, own]) => {
      const xs = own.map(({ from, to }) => (boxes.get(from) ?? boxes.get(to))?.x ?? 0);
      return { tag, step: own[0], x: (Math.min(...xs) + Math.max(...xs)) / 2 };
    })
    .sort((a, b) => a.x - b.x);
  let free = -Infinity;
  return new Map(
    wanted.map(({ tag, step, x: near }, at) => {
      const label = cut(tag, (text) => widthOf(text, FONTS.line) <= TAG.widest);
      const width = widthOf(label, FONTS.line) + TAG.padding;
      const x = Math.max(near, free + width / 2);
      free = x + width / 2 + TAG.gap;
      return [
        tag,
        { box: { id: `tag-${at}`, x, y, width, height: TAG.height, band }, label, step },
      ];
    }),
  );
}
