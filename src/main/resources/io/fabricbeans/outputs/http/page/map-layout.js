// Where each switch goes. A small fabric gets a row for each tier. In a large one each group of a
// tier is packed into a block, since hundreds of switches in a row would be specks.

/** @import { FabricMap } from "./api.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number, room: number, tier: number, members: number[]}} Block */
/**
 * @typedef {object} Layout
 * @property {Point[]} points of each switch
 * @property {Block[]} blocks none for a small fabric
 * @property {number} boxWidth of a switch
 * @property {boolean} named whether that leaves room for its name
 */

const NAMED_CELL = { width: 118, height: 30 };
const SMALL_CELL = { width: 15, height: 15 };
const MOST_NAMED_ROWS = 6;
const WIDTH = 1300;
const MOST_IN_A_ROW = 12;
const ROW_HEIGHT = 170;
const BLOCK_GAP = 10;
const TIER_GAP = 130;

/**
 * @param {FabricMap} map
 * @returns {Layout}
 */
export function layOut(map) {
  const tiers = groupsByTier(map);
  if (tiers.every((groups) => groups.flat().length <= MOST_IN_A_ROW)) return inRows(tiers);
  const namesFit = tiers.every((groups) =>
    groups.every(({ length }) => length <= MOST_NAMED_ROWS * columnsFor(groups, NAMED_CELL)),
  );
  return inBlocks(tiers, namesFit ? NAMED_CELL : SMALL_CELL);
}

/** @type {(groups: number[][], cell: {width: number}) => number} */
function columnsFor(groups, cell) {
  return Math.floor((WIDTH / groups.length - BLOCK_GAP) / cell.width);
}

/**
 * The switches of each group of each tier. Leaves and spines of one pod get the same place in line.
 * @param {FabricMap} map
 * @returns {number[][][]}
 */
function groupsByTier({ switches }) {
  /** @type {Map<number, number[]>[]} */
  const tiers = [];
  switches.forEach(({ tier, group }, index) => {
    tiers[tier] ??= new Map();
    const groups = tiers[tier];
    groups.set(group, [...(groups.get(group) ?? []), index]);
  });
  return tiers.map((groups) => [...groups].sort(([a], [b]) => a - b).map(([, members]) => members));
}

/** @param {number[][][]} tiers */
function inRows(tiers) {
  /** @type {Point[]} */
  const points = [];
  const rows = tiers.map((groups) => groups.flat());
  rows.forEach((row, tier) =>
    row.forEach((index, place) => {
      points[index] = { x: ((place + 0.5) * WIDTH) / row.length, y: -tier * ROW_HEIGHT };
    }),
  );
  const longest = Math.max(...rows.map((row) => row.length));
  return { points, blocks: [], boxWidth: Math.min(150, WIDTH / longest - 10), named: true };
}

/** @type {(tiers: number[][][], cell: {width: number, height: number}) => Layout} */
function inBlocks(tiers, cell) {
  /** @type {Point[]} */
  const points = [];
  /** @type {Block[]} */
  const blocks = [];
  let floor = 0;
  tiers.forEach((groups, tier) => {
    const mostColumns = Math.max(cell === SMALL_CELL ? 2 : 1, columnsFor(groups, cell));
    const shapes = groups.map((members) => shape(members.length, mostColumns));
    const room = Math.max(WIDTH / groups.length, mostColumns * cell.width + BLOCK_GAP);
    const tallest = Math.max(...shapes.map(({ rows }) => rows)) * cell.height;
    groups.forEach((members, place) => {
      const { columns, rows } = shapes[place];
      const x = (place + 0.5 - groups.length / 2) * room;
      const y = floor - tallest / 2;
      blocks.push({
        x,
        y,
        width: columns * cell.width,
        height: rows * cell.height,
        room,
        tier,
        members,
      });
      members.forEach((index, at) => {
        points[index] = {
          x: x + ((at % columns) - (columns - 1) / 2) * cell.width,
          y: y + (Math.floor(at / columns) - (rows - 1) / 2) * cell.height,
        };
      });
    });
    // A pod's leaves and spines are joined by one line, which needs little room.
    floor -= tallest + (tier ? TIER_GAP : TIER_GAP / 2);
  });
  return { points, blocks, boxWidth: cell.width - 4, named: cell === NAMED_CELL };
}

/**
 * The fullest grid with the fewest rows.
 * @param {number} cells
 * @param {number} mostColumns
 */
function shape(cells, mostColumns) {
  const rows = Math.ceil(cells / mostColumns);
  return { rows, columns: Math.ceil(cells / rows) };
}
