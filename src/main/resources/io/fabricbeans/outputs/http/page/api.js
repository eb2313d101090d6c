// Reads the daemon. The types mirror the records of io.fabricbeans.outputs.http.page; null is left out.

/**
 * @typedef {"OK" | "UNKNOWN" | "WARNING" | "CRITICAL"} Status
 * @typedef {{guid: string, port: number, label: string}} Place
 * @typedef {{status: Status, word: string, lines: string[]}} Mark
 * @typedef {{text: string, place?: Place, hosts?: boolean}} Fragment
 * @typedef {{key: string, check: string, fabric?: string, status: Status, text: string,
 *   line: Fragment[], advice: string, since?: string, places: Place[],
 *   adaptersLost: number}} Finding
 * @typedef {{name: string, status: Status, summary: string, findings: Finding[],
 *   total: number, silenced: number, hidden: Finding[], notes: string[]}} Check
 * @typedef {{name: string, rack?: string, height?: string, label?: string, type?: string,
 *   partNumber?: string, lengthMeters?: number, serialNumber?: string}} Spot
 * @typedef {{item: {rank: number, status: Status | "PAST", item: string, target: string,
 *   action: string, end: Spot, peer?: Spot, since?: string, silenced: boolean},
 *   target: Fragment[], ends: Fragment[][], evidence: Fragment[][], ifPulled: Fragment[]}} WorkRow
 * @typedef {{rows: WorkRow[], total: number, notes: string[], problem?: string}} Work
 * @typedef {{sequence: string, time: string, type: string, text: string, places: Place[]}} FabricEvent
 * @typedef {{events: FabricEvent[], total: string, types: string[], from?: string,
 *   to?: string, problem?: string}} Events
 * @typedef {{switches: number, adapters: number, links: number, hostsUp: number,
 *   hostsPartial: number, hostsDown: number}} Counts
 * @typedef {{target: string, reason: string, who: string, until: string}} Silence
 * @typedef {{name: string, technology: string, simulated: boolean, attachment?: string,
 *   file?: {name: string, date: string, notes: string[], tests: string[]},
 *   doubt?: string, millisSincePoll?: number, sweeps: number, counts?: Counts, checks: Check[],
 *   silences: Silence[], events: FabricEvent[]}} Fabric
 * @typedef {{name: string, technology: string, state?: string, skipped?: string}} LocalPort
 * @typedef {{now: string, starting: boolean, checks: Check[], localPorts: LocalPort[],
 *   fabrics: Fabric[]}} Daemon
 *
 * @typedef {{count: number, missing: number[], mark?: Mark, port: number,
 *   figure?: {value: number, port: number}}} Cables
 * @typedef {{guid: string, name: string, tier: number, group: number, missing: boolean,
 *   mark?: Mark, hosts?: Cables, adapters: number, adaptersMissing: number}} Switch
 * @typedef {{from: number, to: number, cables: Cables}} Trunk
 * @typedef {{role: "ROOT" | "WAITING" | "CYCLE" | "CROWDED", from: Place, to: Place,
 *   status: Status, word: string, text: string, cables: number}} Arrow
 * @typedef {{switches: Switch[], trunks: Trunk[], arrows: Arrow[], planes: boolean,
 *   whyEmpty?: string}} FabricMap
 * @typedef {{place: Place, cable: string, value?: number, words?: string, status?: Status}} Leader
 * @typedef {{rows: Leader[], whyNone?: string}} Ranking
 * @typedef {{busiest: Ranking, waiting: Ranking, worstSignal: Ranking}} Leaders
 * @typedef {{route: number, node: string, guid: string, type: string, inPort?: number,
 *   outPort?: number, rate?: string, loadPercent?: number, adaptive: boolean, findings: string[],
 *   destination: string, problem?: string}} Hop
 * @typedef {{hops: Hop[], problem?: string}} Trace
 * @typedef {Trace & {from: string, to: string, tracedAt: number}} Path
 *
 * @typedef {{guid: string, name: string, description: string, kind: string, host?: string,
 *   lids: number[], reachable: boolean,
 *   hardware?: {systemImageGuid: string, vendorId: number, deviceId: number}}} NodeFacts
 * @typedef {{bytesPerSecond: number, percent?: number}} Traffic
 * @typedef {{number: number, mark?: Mark, state?: string, physicalState?: string, rate?: string,
 *   expected?: string, peer?: Place, linked: boolean, sent?: Traffic, received?: Traffic,
 *   errors?: number, peerErrors?: number}} Port
 * @typedef {{total: string, lastHour?: string, saturated: boolean}} Reading
 * @typedef {{name: string, description: string, kind: string, near?: Reading, far?: Reading}} Row
 * @typedef {{label: string, value: number, units: string}} Gauge
 * @typedef {{low: number, high: number}} Range
 * @typedef {{facts: {port: string, state: string, rate?: string, location?: string,
 *   errors?: Record<string, string>, rawBer?: number, effectiveBer?: number, symbolBer?: number,
 *   rxPowerDbm?: number[], txPowerDbm?: number[], temperatureCelsius?: number, vendor?: string,
 *   partNumber?: string, serialNumber?: string},
 *   limits?: {rxPowerDbm?: Range, txPowerDbm?: Range},
 *   planes: {status: Status, text: string}[]}} End
 * @typedef {{from: number, to: number, value: number}} Step
 * @typedef {{from: number, to: number, events: FabricEvent[],
 *   ends: {name: string, series: Record<string, Step[]>, errorsInGaps: number}[],
 *   formerPeers: {peer: string, until: string}[], problem?: string}} Past
 * @typedef {{port: number, portGuid?: string, since?: string, flaps: number, traps?: string,
 *   gauges: Gauge[], ends: End[], downReason?: string, readAt?: string, counters: Row[],
 *   findings: Finding[], noSignal?: string}} Cable
 * @typedef {{node: NodeFacts, siblings: Place[], managers: string[], check: Check, ports: Port[],
 *   noCounters?: string, cable?: Cable, events: FabricEvent[], fanRpm?: number[],
 *   supplies?: {number: number, present: boolean, outputGood: boolean, watts?: number}[],
 *   device: {location?: string, partNumber?: string, serialNumber?: string,
 *     firmwareVersion?: string, temperatureCelsius?: number}}} NodePage
 * @typedef {{matches: {fabric: string, node: NodeFacts, ports: Place[]}[], total: number}} Matches
 */

const PATIENCE_MILLIS = 10_000;

/** The daemon answered, and said that there is no such thing. */
export class NotFound extends Error {}

/** The daemon has refused the login. Each further request would be another challenge. */
export class LoggedOut extends Error {}
let loggedOut = false;

/** @param {string} path */
async function read(path) {
  if (loggedOut) throw new LoggedOut("the login was refused");
  // Relative, for a proxy's prefix; and without a login in the address, which fetch refuses.
  const url = new URL(`page/data/${path}`, location.origin + location.pathname);
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  loggedOut ||= response.status === 401;
  if (loggedOut) throw new LoggedOut("the login was refused");
  if (response.status === 404) throw new NotFound(await response.text());
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}

const part = encodeURIComponent;

/** @type {() => Promise<Daemon>} */
export const readDaemon = () => read("status");

/** @type {(fabric: string, what: string, query: Record<string, string>) => Promise<any>} */
const ask = (fabric, what, query) =>
  read(`fabrics/${part(fabric)}/${what}?${new URLSearchParams(query)}`);

/** @type {(fabric: string, mode: string) => Promise<FabricMap>} */
export const readMap = (fabric, mode) => ask(fabric, "map", { mode });

/** @type {(fabric: string) => Promise<Work>} */
export const readWork = (fabric) => ask(fabric, "work", {});

/** @type {(fabric: string) => Promise<Leaders>} */
export const readLeaders = (fabric) => ask(fabric, "leaders", {});

/** @type {(fabric: string, from: string, to: string) => Promise<Trace>} */
export const readPath = (fabric, from, to) => ask(fabric, "path", { from, to });

/** @type {(fabric: string, filter: Record<string, string>) => Promise<Events>} */
export const readEvents = (fabric, filter) =>
  ask(fabric, "events", {
    ...filter,
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone ?? "",
  });

/** @type {(fabric: string, guid: string, port: number, span: string) => Promise<Past>} */
export const readPast = (fabric, guid, port, span) =>
  ask(fabric, `history/${part(guid)}`, { port: String(port), span });

/** @type {(fabric: string, guid: string, port: number) => Promise<NodePage>} */
export const readNode = (fabric, guid, port) =>
  read(`fabrics/${part(fabric)}/nodes/${part(guid)}?port=${port}`);

/** @type {(text: string) => Promise<Matches>} */
export const search = (text) => read(`search?text=${part(text)}`);
