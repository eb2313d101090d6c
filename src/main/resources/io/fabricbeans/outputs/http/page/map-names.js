// Names that fit the room that the map has for them.
import { count } from "./format.js";

/** @import { FabricMap, Switch } from "./api.js" */
/** @import { Drawn } from "./map-elements.js" */
/** @import { Block } from "./map-layout.js" */

const LETTER_WIDTH = 7;
const FEWEST_LETTERS = 8;

/**
 * A managed switch calls itself "MF0;NAME:MODEL/U1", of which only the name tells it from others.
 * @param {string} name
 */
const short = (name) => name.replace(/^MF\d+;(.+):[^/]+\/U1$/, "$1");

/**
 * The middle goes, since names differ mostly at their ends.
 * @type {(name: string, width: number) => string}
 */
export function fitted(name, width) {
  const text = short(name);
  const half = Math.floor(width / LETTER_WIDTH / 2);
  return text.length > 2 * half + 1 ? `${text.slice(0, half)}…${text.slice(-half)}` : text;
}

/** @param {string} name */
const wordsOf = (name) => short(name).match(/[\p{L}\d]+|[^\p{L}\d]+/gu) ?? [];

/**
 * Each switch's name within a width. Where that cuts names of one pattern, what they share goes.
 * @type {(switches: Switch[], width: number) => string[]}
 */
export function shortNames(switches, width) {
  /** @param {string} name */
  const pattern = (name) => name.replace(/\d+/g, "0");
  /** @type {Map<string, {words: string[], differing: Set<number>}>} */
  const sorts = new Map();
  for (const { name } of switches) {
    const sort = sorts.get(pattern(name)) ?? { words: wordsOf(name), differing: new Set() };
    wordsOf(name).forEach((word, at) => word !== sort.words[at] && sort.differing.add(at));
    sorts.set(pattern(name), sort);
  }
  return switches.map(({ name }) => {
    const differing = sorts.get(pattern(name))?.differing;
    if (!differing?.size || fitted(name, width) === short(name)) return fitted(name, width);
    const own = wordsOf(name).filter((_, at) => differing.has(at));
    const numbers = own.map((word) => word.replace(/^(\p{L})\p{L}+/u, "$1"));
    const text = own.join("…");
    return fitted(text, width) === text ? text : fitted(numbers.join("…"), width);
  });
}

/** @type {(map: FabricMap, block: Block) => string} */
export const blockName = ({ switches }, { members }) =>
  [...new Set([members[0], members[members.length - 1]])]
    .map((member) => short(switches[member].name))
    .join(" … ");

/**
 * What the names start with, up to a whole word or number, or "" if they have little in common.
 * @param {string[]} names
 */
function stem(names) {
  const all = names.map((name) => short(name).split(/(\d+|[^\p{L}\d]+)/u));
  const differs = all[0].findIndex((word, at) => all.some((words) => words[at] !== word));
  const shared = all[0].slice(0, differs < 0 ? undefined : differs).join("");
  return shared.length < 2 ? "" : differs < 0 ? shared : `${shared}*`;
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
  blocks.forEach((block, at) =>
    families[at] === families[at - 1] ? runs.at(-1)?.push(block) : runs.push([block]),
  );
  return runs.flatMap((run, index) => {
    const [first, last] = [run[0], run[run.length - 1]];
    const members = run.flatMap((block) => block.members.map((member) => switches[member]));
    const adapters = members.reduce((sum, each) => sum + each.adapters, 0);
    const [left, right] = [first.x - first.width / 2, last.x + last.width / 2];
    const words = [
      stem(members.map((each) => each.name)),
      members.length > 1 ? count(members.length, "switch") : "",
      adapters ? count(adapters, "adapter") : "",
    ].filter(Boolean);
    const room = run.length * first.room;
    if (room < FEWEST_LETTERS * LETTER_WIDTH) return [];
    const whole = words.join(" · ");
    const label = whole.length * LETTER_WIDTH <= room ? whole : fitted(words[0] ?? "", room);
    const above = first.tier > 0 && first.tier === blocks.at(-1)?.tier;
    const away = Math.max(...run.map((block) => block.height)) / 2 + 8;
    return {
      data: { id: `caption-${index}`, width: right - left, label, tip: [] },
      classes: ["caption", above ? "above" : ""],
      position: { x: (left + right) / 2, y: first.y + (above ? -away : away) },
    };
  });
}
