// What is drawn for a fabric: its switches, their hosts and the lines between them.
import { count } from "./format.js";
import { captions, fitted } from "./map-names.js";
import { layOut } from "./map-layout.js";
import { severity, SIGNS } from "./parts.js";

/** @import { Cables, FabricMap, Mark, Switch, Trunk } from "./api.js" */
/** @import { Block, Layout } from "./map-layout.js" */
/** @typedef {"health" | "load"} Mode */
/**
 * @typedef {object} Drawn a Cytoscape element
 * @property {{id: string, tip: string[], label?: string, node?: string, port?: number}
 *   & Record<string, unknown>} data with the node and port to which a click leads
 * @property {string[]} classes
 * @property {{x: number, y: number}} [position]
 */

/** Each class of load, with the percentage at which it starts. */
export const LOADS = { light: 0, moderate: 25, busy: 50, full: 80 };

const HOSTS_OFFSET = 78;
/** Past this, faulty trunks stay in their bundles, where the worst shows. */
const MOST_FAULT_LINES = 300;
const MOST_LABELS = 12;

/** @param {Mark} mark */
const signed = (mark) => `${SIGNS[mark.status]} ${mark.word}`;

/** @param {Cables} cables */
const faulty = (cables) => Boolean(cables.mark || cables.missing);

/** @type {(cables: Cables, mode: Mode) => string[]} */
function classesOf({ count, missing, mark, load }, mode) {
  if (mode === "health") return [mark?.status ?? "", missing ? "missing" : ""];
  if (load === undefined) return [missing === count ? "missing" : "unread"];
  return [Object.entries(LOADS).findLast(([, from]) => load >= from)?.[0] ?? ""];
}

/** @type {(cables: Cables, mode: Mode) => string} */
function labelOf({ missing, mark, load = 0 }, mode) {
  if (mode === "load") return load >= LOADS.full ? `${load}%` : "";
  return mark ? signed(mark) : missing ? "missing" : "";
}

/** @type {(cables: Cables, noun: string) => string[]} */
const tipOf = ({ count: all, missing, mark, load }, noun) => [
  count(all, noun) + (missing ? `, ${missing} missing` : ""),
  mark ? signed(mark) : "",
  load === undefined ? "" : `busiest at ${load}%`,
];

/**
 * @param {FabricMap} map
 * @param {Mode} mode
 * @returns {{elements: Drawn[], squares: boolean}}
 */
export function elementsOf(map, mode) {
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
    data.labelAt = Math.hypot(a.x - b.x, a.y - b.y) * (index % 2 ? 0.3 : 0.5);
  });
  return { elements, squares: !layout.named };
}

/** @type {(map: FabricMap, trunk: Trunk, mode: Mode) => Drawn} */
export function trunkLine({ switches }, { from, to, cables }, mode) {
  const [start, end] = [switches[from], switches[to]];
  return {
    data: {
      id: `${start.guid}-${end.guid}`,
      source: start.guid,
      target: end.guid,
      label: labelOf(cables, mode),
      tip: [`${start.name} ↔ ${end.name}`, ...tipOf(cables, "cable")],
      node: start.guid,
      port: cables.port,
    },
    classes: ["trunk", start.tier === end.tier ? "level" : "", ...classesOf(cables, mode)],
  };
}

/** @type {(map: FabricMap, layout: Layout, mode: Mode) => Drawn[]} */
function inRows(map, { points, boxWidth }, mode) {
  const nodes = map.switches.flatMap((each, index) => {
    const { guid, name, mark, missing, hosts, tier } = each;
    const { x, y } = points[index];
    const note = missing ? "\n✕ missing" : mark ? `\n${signed(mark)}` : "";
    /** @type {Drawn} */
    const box = {
      data: {
        id: guid,
        label: fitted(name, boxWidth) + note,
        width: boxWidth,
        tip: switchTip(each),
        node: guid,
      },
      classes: ["switch", "box", mark?.status ?? "", missing ? "missing" : ""],
      position: { x, y },
    };
    return hosts
      ? [box, ...hostsOf(each, hosts, { x, y: y + (tier ? -1 : 1) * HOSTS_OFFSET }, boxWidth, mode)]
      : [box];
  });
  return [...nodes, ...map.trunks.map((trunk) => trunkLine(map, trunk, mode))];
}

/** @type {(leaf: Switch, hosts: Cables, position: {x: number, y: number}, width: number, mode: Mode) => Drawn[]} */
function hostsOf({ guid, name }, hosts, position, width, mode) {
  const id = `${guid}-hosts`;
  const shared = {
    tip: [`Hosts of ${name}`, ...tipOf(hosts, "link")],
    node: guid,
    port: faulty(hosts) ? hosts.port : 0,
  };
  const classes = classesOf(hosts, mode);
  const note =
    mode === "load" && hosts.load !== undefined ? `up to ${hosts.load}%` : labelOf(hosts, mode);
  const size = hosts.missing
    ? `${hosts.count - hosts.missing} of ${count(hosts.count, "adapter")}`
    : count(hosts.count, "adapter");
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
  for (const { from, to, cables } of map.trunks)
    [from, to].forEach((end) => trunksOf[end].push(cables));
  const cells = map.switches.map((each, index) => {
    const all = together([...trunksOf[index], ...(each.hosts ? [each.hosts] : [])]);
    const mark = worse(each.mark, all.mark);
    const byLoad = mode === "load" && !each.missing;
    const note = each.missing
      ? "✕"
      : byLoad
        ? all.load === undefined
          ? ""
          : `${all.load}%`
        : mark
          ? SIGNS[mark.status]
          : "";
    return {
      data: {
        id: each.guid,
        width: boxWidth,
        ...(named && { label: `${fitted(each.name, boxWidth - (note ? 30 : 6))} ${note}`.trim() }),
        tip: [
          each.name,
          each.guid,
          each.missing ? "✕ missing" : "",
          ...tipOf({ ...all, mark }, "cable"),
        ],
        node: each.guid,
      },
      classes: [
        "switch",
        "packed",
        named ? "box" : "cell",
        ...(byLoad ? classesOf(all, mode) : [mark?.status ?? "", each.missing ? "missing" : ""]),
      ],
      position: points[index],
    };
  });
  // A missing switch is one fault, however many cables it had.
  const faults = map.trunks.filter(
    ({ from, to, cables }) =>
      faulty(cables) && !map.switches[from].missing && !map.switches[to].missing,
  );
  const apart = mode === "health" && faults.length <= MOST_FAULT_LINES;
  return [
    ...blocks.map((block, index) => frame(map, block, index)),
    ...captions(map, blocks),
    ...cells,
    ...bundles(map, blocks, mode, apart),
    ...(apart ? faults.map((trunk) => trunkLine(map, trunk, mode)) : []),
  ];
}

/** @type {(map: FabricMap, block: Block, index: number) => Drawn} */
function frame({ switches }, { x, y, width, height, members }, index) {
  const names = members.map((member) => switches[member].name);
  const tip = [count(names.length, "switch"), `${names[0]} … ${names.at(-1)}`];
  return {
    data: { id: `block-${index}`, width: width + 4, height: height + 4, tip },
    classes: ["block"],
    position: { x, y },
  };
}

/** @type {(map: FabricMap, blocks: Block[], mode: Mode, faultsApart: boolean) => Drawn[]} */
function bundles(map, blocks, mode, faultsApart) {
  /** @type {number[]} */
  const blockOf = [];
  blocks.forEach(({ members }, index) => members.forEach((member) => (blockOf[member] = index)));
  /** @type {Map<string, {ends: number[], all: Cables[]}>} */
  const found = new Map();
  for (const { from, to, cables } of map.trunks) {
    const ends = [blockOf[from], blockOf[to]].sort((a, b) => a - b);
    const id = `bundle-${ends.join("-")}`;
    if (ends[0] !== ends[1]) {
      if (!found.has(id)) found.set(id, { ends, all: [] });
      found.get(id)?.all.push(cables);
    }
  }
  return [...found].map(([id, { ends, all }]) => {
    const cables = together(all);
    return {
      data: {
        id,
        source: `block-${ends[0]}`,
        target: `block-${ends[1]}`,
        cables: cables.count,
        tip: ["Between two groups", ...tipOf(cables, "cable")],
      },
      classes: ["bundle", ...(faultsApart ? [] : classesOf(cables, mode))],
    };
  });
}

/** @type {(first?: Mark, second?: Mark) => Mark | undefined} */
const worse = (first, second) =>
  severity(second?.status) > severity(first?.status) ? second : first;

/** @type {(all: Cables[]) => Cables} */
const together = (all) =>
  all.reduce(
    (sum, each) => ({
      count: sum.count + each.count,
      missing: sum.missing + each.missing,
      mark: worse(sum.mark, each.mark),
      load: (each.load ?? -1) > (sum.load ?? -1) ? each.load : sum.load,
      port: 0,
    }),
    { count: 0, missing: 0, port: 0 },
  );

/** @param {Switch} each */
const switchTip = ({ name, guid, missing, mark, hosts }) => [
  name,
  guid,
  missing ? "✕ missing" : mark ? signed(mark) : "",
  ...(hosts ? tipOf(hosts, "adapter link") : []),
];
