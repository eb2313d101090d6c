// What is drawn for a fabric: its switches, their hosts and the lines between them.

import { count } from "./format.js";
import { arrowsOf, stepsOfFindings, stepsOfPath } from "./map-arrows.js";
import { bundles, captions, frame } from "./map-blocks.js";
import { hostsId } from "./map-layout.js";
import { labelsOf, line } from "./map-lines.js";
import {
  byFault,
  classesOf,
  labelOf,
  linesOf,
  portOf,
  signed,
  tipOf,
  together,
  weightOf,
  worse,
} from "./map-modes.js";
import { cut, FONTS, widthOf } from "./map-names.js";
import { SIGNS } from "./parts.js";

/** @import { Cables, FabricMap, Path, Switch, Trunk } from "./api.js" */
/** @import { Box, Layout, Point } from "./map-layout.js" */
/** @import { Mode } from "./map-modes.js" */

/**
 * @typedef {object} Drawn a Cytoscape element
 * @property {{id: string, tip: string[], label?: string, node?: string, port?: number,
 *   points?: Point[]} & Record<string, unknown>} data with the node and port to which a click leads
 * @property {string[]} classes
 * @property {Point} [position]
 */

/** Past this, faulty trunks stay in their bundles, where the worst shows. */
const MOST_FAULT_LINES = 300;
const MOST_LEADERS = { rows: 3, blocks: 8 };

/** @type {(map: FabricMap, layout: Layout, mode: Mode, path?: Path) => Drawn[]} */
export function elementsOf(map, layout, mode, path) {
  const steps = [...stepsOfPath(map, path), ...stepsOfFindings(map)];
  const fabric = layout.look === "rows" ? inRows(map, layout, mode) : inBlocks(map, layout, mode);
  // Among hundreds of switches, an arrow alone would not show which ones it joins.
  const roleAt = new Map(
    steps.toReversed().flatMap(({ from, to, role }) => [from, to].map((guid) => [guid, role])),
  );
  for (const { data, classes } of fabric) {
    if (classes.includes("packed") && roleAt.has(data.id))
      classes.push(`on-${roleAt.get(data.id)}`);
  }
  const elements = [...fabric, ...arrowsOf(layout, steps)];
  return [...elements, ...labelsOf(elements)];
}

/** The cables that stand out: all with a fault, or the few with the highest figures. @type {(map: FabricMap, hosts: Cables[], mode: Mode, most: number) => Set<Cables>} */
function outstanding({ switches, trunks }, hosts, mode, most) {
  // A missing switch is one fault, however many cables it had.
  const all = trunks
    .filter(({ from, to }) => !switches[from].missing && !switches[to].missing)
    .map(({ cables }) => cables)
    .concat(hosts)
    .filter((cables) => weightOf(cables, mode) > 0)
    .sort((first, second) => weightOf(second, mode) - weightOf(first, mode));
  return new Set(all.filter((cables, at) => at < most || byFault(cables, mode)));
}

/** @type {(layout: Layout, id: string) => Box} */
const boxOf = ({ boxes }, id) => /** @type {Box} */ (boxes.get(id));

/** @type {(box: Box, data: Omit<Drawn["data"], "id"> & {tip: string[]}, classes: string[]) => Drawn} */
const shape = ({ id, x, y, width, height }, data, classes) => ({
  data: { ...data, id, width, height },
  classes,
  position: { x, y },
});

/** @type {(box: Box, text: string, font: string) => string} */
const within = ({ width }, text, font) => cut(text, (some) => widthOf(some, font) < width - 4);

/** @type {(map: FabricMap, layout: Layout, trunk: Trunk, mode: Mode, labelled?: boolean) => Drawn[]} */
export function trunkLine({ switches }, layout, { from, to, cables }, mode, labelled = false) {
  const [start, end] = [switches[from], switches[to]];
  const data = {
    id: `${start.guid}-${end.guid}`,
    label: labelled ? labelOf(cables, mode) : "",
    tip: [`${start.name} ↔ ${end.name}`, ...tipOf(cables, "cable", mode)],
    node: start.guid,
    port: portOf(cables, mode) || cables.port,
  };
  const classes = ["trunk", labelled ? "outstanding" : "", ...classesOf(cables, mode)];
  return line(layout, boxOf(layout, start.guid), boxOf(layout, end.guid), data, classes);
}

/** @type {(map: FabricMap, layout: Layout, mode: Mode) => Drawn[]} */
function inRows(map, layout, mode) {
  const leading = outstanding(map, [], mode, MOST_LEADERS.rows);
  const nodes = map.switches.flatMap((each, index) => {
    const { guid, name, mark, missing, hosts } = each;
    const box = boxOf(layout, guid);
    const note = missing ? "✕ missing" : mark ? signed(mark) : "";
    const label = `${layout.names[index]}\n${within(box, note, FONTS.rows)}`.trim();
    const data = { label, tip: [name, guid, ...linesOf(mark)], node: guid };
    const classes = ["switch", "box", mark?.status ?? "", missing ? "missing" : ""];
    return [shape(box, data, classes), ...(hosts ? hostsOf(each, hosts, layout, mode) : [])];
  });
  return [
    ...nodes,
    ...map.trunks.flatMap((trunk) =>
      trunkLine(map, layout, trunk, mode, leading.has(trunk.cables)),
    ),
  ];
}

/** @type {(leaf: Switch, hosts: Cables, layout: Layout, mode: Mode) => Drawn[]} */
function hostsOf({ guid, name, adapters, adaptersMissing }, hosts, layout, mode) {
  const box = boxOf(layout, hostsId(guid));
  const shared = {
    tip: [`Hosts of ${name}`, ...tipOf(hosts, "link", mode)],
    node: guid,
    port: portOf(hosts, mode),
  };
  const classes = classesOf(hosts, mode);
  const note = labelOf(hosts, mode).replace(/^\d/, "up to $&");
  const size = adaptersMissing
    ? `${adapters - adaptersMissing} of ${adapters} up`
    : count(adapters, "adapter");
  return [
    shape(box, { label: `${size}\n${within(box, note, FONTS.plain)}`.trim(), ...shared }, [
      "hosts",
      ...classes,
    ]),
    ...line(layout, boxOf(layout, guid), box, { id: `${box.id}-line`, ...shared }, classes),
  ];
}

/** @type {(map: FabricMap, layout: Layout, mode: Mode) => Drawn[]} */
function inBlocks(map, layout, mode) {
  /** @type {Cables[][]} */
  const cablesOf = map.switches.map(({ hosts }) => (hosts ? [hosts] : []));
  for (const { from, to, cables } of map.trunks) {
    for (const end of new Set([from, to])) cablesOf[end].push(cables);
  }
  const ofHosts = map.switches.flatMap(({ hosts }) => hosts ?? []);
  const leading = outstanding(map, ofHosts, mode, MOST_LEADERS.blocks);
  const cells = map.switches.map((each, index) =>
    cell(each, layout.names[index], together(cablesOf[index]), layout, mode, leading),
  );
  const trunks = map.trunks.filter(({ cables }) => leading.has(cables));
  const apart = trunks.length <= MOST_FAULT_LINES;
  return [
    ...layout.blocks.map((block) => frame(map, block)),
    ...captions(map, layout.blocks),
    ...cells,
    ...bundles(map, layout, mode, !apart),
    ...(apart ? trunks.flatMap((trunk) => trunkLine(map, layout, trunk, mode, true)) : []),
  ];
}

/**
 * A switch in a block, which stands for its hosts and all its cables as well.
 * @type {(each: Switch, shortName: string, cables: Cables, layout: Layout, mode: Mode, leading: Set<Cables>) => Drawn}
 */
function cell({ guid, name, missing, mark, hosts }, shortName, cables, layout, mode, leading) {
  const all = { ...cables, mark: worse(mark, cables.mark) };
  const byHealth = byFault(all, mode) || missing;
  const sign = missing ? "✕" : all.mark ? SIGNS[all.mark.status] : "";
  const note = byHealth ? sign : labelOf(all, mode);
  const leads = hosts && leading.has(hosts) && !missing;
  const named = layout.look === "boxes";
  const data = {
    ...(named
      ? { label: `${shortName} ${note}`.trim() }
      : { near: `${shortName}\n${note}`.trim() }),
    ...(leads && !byHealth && !named && { label: labelOf(hosts, mode) }),
    tip: [name, guid, missing ? "✕ missing" : "", ...tipOf(all, "cable", mode)],
    node: guid,
    port: leads && !(byHealth && mark) ? portOf(hosts, mode) : 0,
  };
  return shape(boxOf(layout, guid), data, [
    "switch",
    "packed",
    named ? "box" : "cell",
    leads && !byHealth ? "leading" : "",
    ...(byHealth ? [all.mark?.status ?? "", missing ? "missing" : ""] : classesOf(all, mode)),
  ]);
}
