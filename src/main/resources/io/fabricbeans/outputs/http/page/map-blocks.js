// What a large map has around its switches: blocks, their captions, and the bundles between them.

import { count } from "./format.js";
import { line } from "./map-lines.js";
import { classesOf, portOf, tipOf, together, weightOf } from "./map-modes.js";
import { cut, FONTS, stem, widthOf } from "./map-names.js";

/** @import { FabricMap } from "./api.js" */
/** @import { Drawn } from "./map-elements.js" */
/** @import { Block, Layout } from "./map-layout.js" */
/** @import { Mode } from "./map-modes.js" */

const NARROWEST_CAPTION = 56;

/** @type {(map: FabricMap, block: Block) => string} */
const nameOf = ({ switches }, { members }) =>
  [...new Set([members[0], members[members.length - 1]])]
    .map((member) => switches[member].name)
    .join(" … ");

/** @type {(map: FabricMap, block: Block) => Drawn} */
export function frame(map, block) {
  const { id, x, y, width, height, members } = block;
  const tip = [count(members.length, "switch"), nameOf(map, block)];
  return { data: { id, width, height, tip }, classes: ["block"], position: { x, y } };
}

/**
 * One line for all cables between two blocks. It is `coloured` only where the cables that stand
 * out are too many for lines of their own.
 * @type {(map: FabricMap, layout: Layout, mode: Mode, coloured: boolean) => Drawn[]}
 */
export function bundles(map, layout, mode, coloured) {
  const { blocks } = layout;
  const blockOf = new Map(blocks.flatMap(({ members }, at) => members.map((each) => [each, at])));
  const byBlocks = Map.groupBy(map.trunks, ({ from, to }) =>
    [blockOf.get(from), blockOf.get(to)].sort().join("-"),
  );
  return [...byBlocks].flatMap(([key, trunks]) => {
    const [one, other] = key
      .split("-")
      .map((at) => blocks[Number(at)])
      .sort((a, b) => a.tier - b.tier);
    if (one === other) return [];
    const cables = together(trunks.map((trunk) => trunk.cables));
    const first = trunks.reduce((best, each) =>
      weightOf(each.cables, mode) > weightOf(best.cables, mode) ? each : best,
    );
    const port = portOf(first.cables, mode);
    const data = {
      id: `bundle-${key}`,
      cables: cables.count,
      tip: [`${nameOf(map, one)} ↔ ${nameOf(map, other)}`, ...tipOf(cables, "cable", mode)],
      ...(port > 0 && { node: map.switches[first.from].guid, port }),
    };
    return line(layout, one, other, data, ["bundle", ...(coloured ? classesOf(cables, mode) : [])]);
  });
}

/**
 * A caption for each run of blocks whose switches are named alike. Leaves go by their spines.
 * @type {(map: FabricMap, blocks: Block[]) => Drawn[]}
 */
export function captions({ switches }, blocks) {
  /** @param {Block} block */
  const groupOf = ({ members }) => switches[members[0]].group;
  /** @param {Block} block */
  const family = (block) => {
    const spines = blocks.find((other) => other.tier === 1 && groupOf(other) === groupOf(block));
    const { members } = block.tier === 0 && spines ? spines : block;
    return `${block.tier} ${stem(members.map((member) => switches[member].name))}`;
  };
  const families = blocks.map(family);
  /** @type {Block[][]} */
  const runs = [];
  blocks.forEach((block, at) => {
    if (families[at] !== families[at - 1]) runs.push([]);
    runs.at(-1)?.push(block);
  });
  return runs.flatMap((run, index) => {
    const [first, last] = [run[0], run[run.length - 1]];
    const room = run.length * first.room;
    if (room < NARROWEST_CAPTION) return [];
    const members = run.flatMap((block) => block.members.map((member) => switches[member]));
    const adapters = members.reduce((sum, each) => sum + each.adapters, 0);
    const words = [
      stem(members.map((each) => each.name)),
      members.length > 1 ? count(members.length, "switch") : "",
      adapters ? count(adapters, "adapter") : "",
    ].filter(Boolean);
    /** @param {string} text */
    const fits = (text) => widthOf(text, FONTS.plain) <= room;
    const label = fits(words.join(" · ")) ? words.join(" · ") : cut(words[0] ?? "", fits);
    const [left, right] = [first.x - first.width / 2, last.x + last.width / 2];
    const above = first.tier > 0 && first.tier === blocks.at(-1)?.tier;
    const away = Math.max(...run.map((block) => block.height)) / 2 + 6;
    return {
      data: { id: `caption-${index}`, width: right - left, label, tip: [] },
      classes: ["caption", above ? "above" : ""],
      position: { x: (left + right) / 2, y: first.y + (above ? -away : away) },
    };
  });
}
