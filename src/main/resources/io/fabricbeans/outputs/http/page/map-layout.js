// Where each switch goes. A small fabric gets a row for each tier. In a large one each group of a
// tier is packed into a block, since hundreds of switches in a row would be specks.

import { FONTS, fitNames, widthOf } from "./map-names.js";

/** @import { FabricMap, Switch } from "./api.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{top: number, bottom: number, gutter: number, boxes: Box[]}} Band a strip across the map */
/**
 * @typedef {object} Box the room of something at which lines end
 * @property {string} id
 * @property {number} x of its middle
 * @property {number} y
 * @property {number} width
 * @property {number} height
 * @property {Band} band
 * @property {boolean} [underOne] whether another box of its block stands above it
 * @property {boolean} [overOne] the same for below it
 */
/** @typedef {Box & {room: number, tier: number, members: number[]}} Block */
/**
 * @typedef {object} Layout
 * @property {"rows" | "boxes" | "squares"} look the last two stand in blocks
 * @property {Map<string, Box>} boxes of each switch by its GUID, and in rows of its hosts
 * @property {string[]} names of each switch, as they fit its box
 * @property {Block[]} blocks
 * @property {Band[]} bands
 */
/** @typedef {{width: number, height: number, gutter: number}} Cell a box, and the gap on its left */

const WIDTH = 1300;
const MOST_IN_A_ROW = 12;
const ROW_HEIGHT = 170;
const HOSTS_OFFSET = 84;
const ROW_BOX = { least: 150, most: 260, padding: 12, gutter: 10, lineHeight: 14 };

/** Beside a name stands a sign or a figure. */
const NAMED_BOX = { least: 90, shortened: 140, most: 230, padding: 34, height: 26, gutter: 20 };
const SQUARE = { width: 11, height: 11, gutter: 5 };
/** The room for a name on a square, once the map is zoomed in. */
const NEAR_WIDTH = 90;
const MOST_NAMED_ROWS = 8;
const ROW_GAP = 4;
const BLOCK_GAP = 8;
const CAPTION_HEIGHT = 30;
const TIER_GAP = 100;

/** @param {string} guid of a switch */
export const hostsId = (guid) => `${guid}-hosts`;

/** @type {{of: string, layout: Layout} | undefined} */
let last;

/** Fitting thousands of names takes a while, and few sweeps change any. @type {(map: FabricMap) => Layout} */
export function layOut({ switches }) {
  const of = JSON.stringify(
    switches.map(({ guid, name, tier, group, hosts }) => [guid, name, tier, group, !hosts]),
  );
  if (last?.of !== of) last = { of, layout: arrange(switches) };
  return last.layout;
}

/** @type {(switches: Switch[]) => Layout} */
function arrange(switches) {
  const tiers = groupsByTier(switches);
  if (tiers.every((groups) => groups.flat().length <= MOST_IN_A_ROW)) {
    const rows = tiers.map((groups) => groups.flat());
    return inRows(switches, rows);
  }
  const { least, shortened, most, padding } = NAMED_BOX;
  const whole = Math.max(least, longest(switches, FONTS.packed) + padding);
  const cell = [Math.min(whole, most), Math.min(whole, shortened)]
    .map((width) => ({ ...NAMED_BOX, width }))
    .find((each) =>
      tiers.every((groups) =>
        groups.every(({ length }) => length <= MOST_NAMED_ROWS * columnsFor(groups, each)),
      ),
    );
  return {
    look: cell ? "boxes" : "squares",
    names: fitNames(switches, FONTS.packed, cell ? cell.width - padding : NEAR_WIDTH, !cell),
    ...inBlocks(switches, tiers, cell ?? SQUARE),
  };
}

/** @type {(switches: Switch[], font: string) => number} */
const longest = (switches, font) => Math.max(0, ...switches.map(({ name }) => widthOf(name, font)));

/** @type {(groups: number[][], cell: Cell) => number} */
const columnsFor = (groups, { width, gutter }) =>
  Math.floor((WIDTH / groups.length - BLOCK_GAP) / (width + gutter));

/**
 * The switches of each group of each tier. Leaves and spines of one pod get the same place in line.
 * @type {(switches: Switch[]) => number[][][]}
 */
function groupsByTier(switches) {
  /** @type {Map<number, number[]>[]} */
  const tiers = [];
  switches.forEach(({ tier, group }, index) => {
    tiers[tier] ??= new Map();
    const groups = tiers[tier];
    groups.set(group, [...(groups.get(group) ?? []), index]);
  });
  return tiers.map((groups) => [...groups].sort(([a], [b]) => a - b).map(([, members]) => members));
}

/** @type {(y: number, height: number, gutter: number) => Band} */
export const bandAt = (y, height, gutter) => ({
  top: y - height / 2,
  bottom: y + height / 2,
  gutter,
  boxes: [],
});

/** @type {(switches: Switch[], rows: number[][]) => Layout} */
function inRows(switches, rows) {
  const { least, most, padding, gutter, lineHeight } = ROW_BOX;
  const width = Math.min(
    Math.max(least, longest(switches, FONTS.rows) + padding),
    most,
    ...rows.map((row) => WIDTH / row.length - gutter),
  );
  const names = fitNames(switches, FONTS.rows, width - padding, true);
  const height = 40 + (names.some((name) => name.includes("\n")) ? lineHeight : 0);
  /** @type {Band[]} */
  const bands = [];
  let y = 0;
  rows.forEach((row, tier) => {
    // The hosts of a leaf stand below it, and those of any other switch above.
    const hostsY = y + (tier ? -1 : 1) * (HOSTS_OFFSET + (height - 40) / 2);
    const [own, ofHosts] = [bandAt(y, height, gutter), bandAt(hostsY, 38, 2 * gutter)];
    row.forEach((index, place) => {
      const { guid, hosts } = switches[index];
      const x = ((place + 0.5) * WIDTH) / row.length;
      own.boxes.push({ id: guid, x, y, width, height, band: own });
      const size = { width: Math.min(width, 136), height: 38 };
      if (hosts) ofHosts.boxes.push({ id: hostsId(guid), x, y: hostsY, ...size, band: ofHosts });
    });
    bands.push(own, ofHosts);
    y -= ROW_HEIGHT + (tier && ofHosts.boxes.length ? HOSTS_OFFSET / 2 : 0);
  });
  return { look: "rows", names, boxes: boxesIn(bands), blocks: [], bands };
}

/** @param {Band[]} bands */
const boxesIn = (bands) => new Map(bands.flatMap(({ boxes }) => boxes.map((box) => [box.id, box])));

/** @type {(switches: Switch[], tiers: number[][][], cell: Cell) => Pick<Layout, "boxes" | "blocks" | "bands">} */
function inBlocks(switches, tiers, cell) {
  const { width, height, gutter } = cell;
  const [across, down] = [width + gutter, height + ROW_GAP];
  /** @type {Block[]} */
  const blocks = [];
  /** @type {Band[]} */
  const bands = [];
  tiers.forEach((groups, tier) => {
    const mostColumns = Math.max(cell === SQUARE ? 2 : 1, columnsFor(groups, cell));
    const room = Math.max(WIDTH / groups.length, mostColumns * across + BLOCK_GAP);
    const tallest = Math.max(...groups.map(({ length }) => Math.ceil(length / mostColumns))) * down;
    const y = (bands.at(-1)?.top ?? 0) - TIER_GAP - tallest / 2 - (tier > 1 ? CAPTION_HEIGHT : 0);
    const band = bandAt(y, tallest + ROW_GAP, gutter);
    if (!tier || tier < tiers.length - 1) band.bottom += CAPTION_HEIGHT;
    bands.push(band);
    groups.forEach((members, place) => {
      // The fullest grid with the fewest rows.
      const rows = Math.ceil(members.length / mostColumns);
      const columns = Math.ceil(members.length / rows);
      const x = (place + 0.5 - groups.length / 2) * room;
      const size = { width: columns * across + Math.min(gutter, 3), height: rows * down + ROW_GAP };
      blocks.push({ id: `block-${blocks.length}`, x, y, ...size, band, room, tier, members });
      members.forEach((index, at) => {
        const row = Math.floor(at / columns);
        band.boxes.push({
          id: switches[index].guid,
          x: x + ((at % columns) - (columns - 1) / 2) * across,
          y: y + (row - (rows - 1) / 2) * down,
          width,
          height,
          band,
          underOne: row > 0,
          overOne: at + columns < members.length,
        });
      });
    });
  });
  return { boxes: boxesIn(bands), blocks, bands };
}
