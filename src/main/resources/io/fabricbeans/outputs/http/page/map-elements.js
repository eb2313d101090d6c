// What is drawn for a fabric: its switches, their hosts and the lines between them.

import { count } from "./format.js";
import { layOut } from "./map-layout.js";
import {
  classesOf,
  labelOf,
  portOf,
  signed,
  tipOf,
  together,
  weightOf,
  worse,
} from "./map-modes.js";
import { blockName, captions, shortNames } from "./map-names.js";
import { SIGNS } from "./parts.js";

/** @import { Cables, FabricMap, Path, Switch, Trunk } from "./api.js" */
/** @import { Block, Layout } from "./map-layout.js" */
/** @import { Mode } from "./map-modes.js" */

/**
 * @typedef {object} Drawn a Cytoscape element
 * @property {{id: string, tip: string[], label?: string, node?: string, port?: number}
 *   & Record<string, unknown>} data with the node and port to which a click leads
 * @property {string[]} classes
 * @property {{x: number, y: number}} [position]
 */

const HOSTS_OFFSET = 78;
/** Past this, faulty trunks stay in their bundles, where the worst shows. */
const MOST_FAULT_LINES = 300;
const MOST_LABELS = 12;
const MOST_LEADERS = { rows: 3, blocks: 8 };
/** The room for a name in a square, once the map is zoomed in. */
const NEAR_WIDTH = 110;

/** @type {(map: FabricMap, mode: Mode, path?: Path) => {elements: Drawn[], squares: boolean, packed: boolean}} */
export function elementsOf(map, mode, path) {
  const layout = layOut(map);
  const packed = layout.blocks.length > 0;
  const elements = packed ? inBlocks(map, layout, mode) : inRows(map, layout, mode);
  const positions = new Map(elements.map(({ data, position }) => [data.id, position]));
  const labelled = elements.filter(({ data }) => data.source && data.label);
  // Lines that cross do so half way, where their labels would cover each other.
  (labelled.length > MOST_LABELS ? [] : labelled).forEach(({ data }, index) => {
    const [a, b] = [data.source, data.target].map(
      (id) => positions.get(String(id)) ?? { x: 0, y: 0 },
    );
    data.labelAt = Math.hypot(a.x - b.x, a.y - b.y) * (index % 2 ? 0.3 : 0.5) || 30;
  });
  return {
    elements: [...elements, ...routeLines(positions, path)],
    squares: !layout.named,
    packed,
  };
}

/** The cables that stand out: all with a fault, or the few with the highest figures. @type {(map: FabricMap, mode: Mode, most: number) => Set<Cables>} */
function outstanding({ switches, trunks }, mode, most) {
  // A missing switch is one fault, however many cables it had.
  const all = [
    ...trunks
      .filter(({ from, to }) => !switches[from].missing && !switches[to].missing)
      .map(({ cables }) => cables),
    ...switches.flatMap(({ hosts }) => hosts ?? []),
  ].filter((cables) => weightOf(cables, mode) > 0);
  all.sort((first, second) => weightOf(second, mode) - weightOf(first, mode));
  return new Set(mode === "health" ? all : all.slice(0, most));
}

/** @type {(map: FabricMap, trunk: Trunk, mode: Mode, labelled?: boolean) => Drawn} */
export function trunkLine({ switches }, { from, to, cables }, mode, labelled = false) {
  const [start, end] = [switches[from], switches[to]];
  return {
    data: {
      id: `${start.guid}-${end.guid}`,
      source: start.guid,
      target: end.guid,
      label: labelled ? labelOf(cables, mode) : "",
      tip: [`${start.name} ↔ ${end.name}`, ...tipOf(cables, "cable", mode)],
      node: start.guid,
      port: portOf(cables, mode) || cables.port,
    },
    classes: [
      "trunk",
      labelled ? "outstanding" : "",
      from === to ? "loop" : start.tier === end.tier ? "level" : "",
      ...classesOf(cables, mode),
    ],
  };
}

/** @type {(map: FabricMap, layout: Layout, mode: Mode) => Drawn[]} */
function inRows(map, { points, boxWidth }, mode) {
  const names = shortNames(map.switches, boxWidth);
  const leading = outstanding(map, mode, MOST_LEADERS.rows);
  const nodes = map.switches.flatMap((each, index) => {
    const { guid, mark, missing, hosts, tier } = each;
    const { x, y } = points[index];
    const note = missing ? "\n✕ missing" : mark ? `\n${signed(mark)}` : "";
    /** @type {Drawn} */
    const box = {
      data: {
        id: guid,
        label: names[index] + note,
        width: boxWidth,
        tip: switchTip(each, mode),
        node: guid,
      },
      classes: ["switch", "box", mark?.status ?? "", missing ? "missing" : ""],
      position: { x, y },
    };
    return hosts
      ? [box, ...hostsOf(each, hosts, { x, y: y + (tier ? -1 : 1) * HOSTS_OFFSET }, boxWidth, mode)]
      : [box];
  });
  return [
    ...nodes,
    ...map.trunks.map((trunk) => trunkLine(map, trunk, mode, leading.has(trunk.cables))),
  ];
}

/** @type {(leaf: Switch, hosts: Cables, position: {x: number, y: number}, width: number, mode: Mode) => Drawn[]} */
function hostsOf({ guid, name, adapters, adaptersMissing }, hosts, position, width, mode) {
  const id = `${guid}-hosts`;
  const shared = {
    tip: [`Hosts of ${name}`, ...tipOf(hosts, "link", mode)],
    node: guid,
    port: portOf(hosts, mode),
  };
  const classes = classesOf(hosts, mode);
  const note = labelOf(hosts, mode).replace(/^\d/, "up to $&");
  const size =
    (adaptersMissing ? `${adapters - adaptersMissing} of ` : "") + count(adapters, "adapter");
  return [
    {
      data: { id, label: `${size}\n${note}`.trim(), width: Math.min(width, 118), ...shared },
      classes: ["hosts", ...classes],
      position,
    },
    { data: { id: `${id}-line`, source: guid, target: id, ...shared }, classes },
  ];
}

/** @type {(map: FabricMap, layout: Layout, mode: Mode) => Drawn[]} */
function inBlocks(map, { points, blocks, boxWidth, named }, mode) {
  /** @type {Cables[][]} */
  const trunksOf = map.switches.map(() => []);
  for (const { from, to, cables } of map.trunks) {
    new Set([from, to]).forEach((end) => trunksOf[end].push(cables));
  }
  const leading = outstanding(map, mode, MOST_LEADERS.blocks);
  const names = shortNames(map.switches, named ? boxWidth - 30 : NEAR_WIDTH);
  const cells = map.switches.map((each, index) => {
    const { guid, missing, hosts } = each;
    const sum = together([...trunksOf[index], ...(hosts ? [hosts] : [])]);
    const all = { ...sum, mark: worse(each.mark, sum.mark) };
    const byHealth = mode === "health" || missing;
    const note = missing
      ? "✕"
      : byHealth
        ? all.mark
          ? SIGNS[all.mark.status]
          : ""
        : labelOf(all, mode);
    const leads = !byHealth && hosts && leading.has(hosts);
    return {
      data: {
        id: guid,
        width: boxWidth,
        ...(named
          ? { label: `${names[index]} ${note}`.trim() }
          : { near: `${names[index]}\n${note}` }),
        ...(leads && !named && { label: labelOf(hosts, mode) }),
        tip: [each.name, guid, missing ? "✕ missing" : "", ...tipOf(all, "cable", mode)],
        node: guid,
        port: leads ? portOf(hosts, mode) : 0,
      },
      classes: [
        "switch",
        "packed",
        named ? "box" : "cell",
        leads ? "leading" : "",
        ...(byHealth ? [all.mark?.status ?? "", missing ? "missing" : ""] : classesOf(all, mode)),
      ],
      position: points[index],
    };
  });
  const lines = map.trunks.filter(({ cables }) => leading.has(cables));
  const apart = lines.length <= MOST_FAULT_LINES;
  return [
    ...blocks.map((block, index) => frame(map, block, index)),
    ...captions(map, blocks),
    ...cells,
    ...bundles(map, blocks, mode, apart),
    ...(apart ? lines.map((trunk) => trunkLine(map, trunk, mode, true)) : []),
  ];
}

/** @type {(map: FabricMap, block: Block, index: number) => Drawn} */
function frame(map, block, index) {
  const { x, y, width, height, members } = block;
  const tip = [count(members.length, "switch"), blockName(map, block)];
  return {
    data: { id: `block-${index}`, width: width + 4, height: height + 4, tip },
    classes: ["block"],
    position: { x, y },
  };
}

/** A bundle has no colour while the cables that stand out have lines of their own. @type {(map: FabricMap, blocks: Block[], mode: Mode, apart: boolean) => Drawn[]} */
function bundles(map, blocks, mode, apart) {
  /** @type {number[]} */
  const blockOf = [];
  blocks.forEach(({ members }, index) => members.forEach((member) => (blockOf[member] = index)));
  /** @type {Map<string, {ends: number[], all: Trunk[]}>} */
  const found = new Map();
  for (const trunk of map.trunks) {
    const ends = [blockOf[trunk.from], blockOf[trunk.to]].sort((a, b) => a - b);
    const id = `bundle-${ends.join("-")}`;
    if (ends[0] !== ends[1]) {
      if (!found.has(id)) found.set(id, { ends, all: [] });
      found.get(id)?.all.push(trunk);
    }
  }
  return [...found].map(([id, { ends, all }]) => {
    const cables = together(all.map((trunk) => trunk.cables));
    const first = all.reduce((one, other) =>
      weightOf(other.cables, mode) > weightOf(one.cables, mode) ? other : one,
    );
    const port = portOf(first.cables, mode);
    return {
      data: {
        id,
        source: `block-${ends[0]}`,
        target: `block-${ends[1]}`,
        cables: cables.count,
        tip: [
          ends.map((end) => blockName(map, blocks[end])).join(" ↔ "),
          ...tipOf(cables, "cable", mode),
        ],
        ...(port > 0 && { node: map.switches[first.from].guid, port }),
      },
      classes: ["bundle", ...(apart ? [] : classesOf(cables, mode))],
    };
  });
}

/** @type {(positions: Map<string, unknown>, path?: Path) => Drawn[]} */
function routeLines(positions, path) {
  return (path?.hops ?? []).flatMap((hop, index, hops) => {
    const next = hops[index + 1];
    if (next?.route !== hop.route) return [];
    const [source, target] = [
      hop.type === "Switch" ? hop.guid : `${next.guid}-hosts`,
      next.type === "Switch" ? next.guid : `${hop.guid}-hosts`,
    ];
    const tip = [`${hop.node}[${hop.outPort}] → ${next.node}[${next.inPort}]`];
    const data = { id: `route-${index}`, source, target, tip, node: hop.guid, port: hop.outPort };
    return positions.has(source) && positions.has(target)
      ? [{ data, classes: ["route", "outstanding"] }]
      : [];
  });
}

/** @type {(each: Switch, mode: Mode) => string[]} */
const switchTip = ({ name, guid, missing, mark, hosts }, mode) => [
  name,
  guid,
  missing ? "✕ missing" : mark ? signed(mark) : "",
  ...(hosts ? tipOf(hosts, "adapter link", mode) : []),
];
