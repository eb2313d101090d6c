// Reads the daemon. The types mirror the records of io.fabricbeans.http.page; null is left out.

/**
 * @typedef {"OK" | "UNKNOWN" | "WARNING" | "CRITICAL"} Status
 * @typedef {{guid: string, port: number, label: string}} Place
 * @typedef {{status: Status, word: string}} Mark
 * @typedef {{status: Status, text: string, since?: string, places: Place[]}} Finding
 * @typedef {{name: string, status: Status, summary: string, findings: Finding[], total: number,
 *   silenced: number}} Check
 * @typedef {{time: string, type: string, text: string, places: Place[], who?: string}} FabricEvent
 * @typedef {{switches: number, adapters: number, links: number, hostsUp: number,
 *   hostsPartial: number, hostsDown: number}} Counts
 * @typedef {{target: string, reason: string, who: string, until: string}} Silence
 * @typedef {{name: string, technology: string, simulated: boolean, attachment?: string,
 *   doubt?: string, millisSincePoll?: number, sweeps: number, counts?: Counts, checks: Check[],
 *   silences: Silence[], events: FabricEvent[]}} Fabric
 * @typedef {{name: string, technology: string, state?: string, skipped?: string}} LocalPort
 * @typedef {{now: string, starting: boolean, checks: Check[], localPorts: LocalPort[],
 *   fabrics: Fabric[]}} Daemon
 *
 * @typedef {{count: number, missing: number, mark?: Mark, load?: number, port: number}} Cables
 * @typedef {{guid: string, name: string, tier: number, group: number, missing: boolean,
 *   mark?: Mark, hosts?: Cables}} Switch
 * @typedef {{from: number, to: number, cables: Cables}} Trunk
 * @typedef {{switches: Switch[], trunks: Trunk[]}} FabricMap
 *
 * @typedef {{guid: string, name: string, description: string, kind: string, host?: string,
 *   lids: number[], reachable: boolean,
 *   hardware: {systemImageGuid: string, vendorId: number, deviceId: number}}} NodeFacts
 * @typedef {{bytesPerSecond: number, percent?: number}} Traffic
 * @typedef {{number: number, mark?: Mark, state?: string, physicalState?: string, rate?: string,
 *   expected?: string, peer?: Place, linked: boolean, sent?: Traffic, received?: Traffic,
 *   errors?: number}} Port
 * @typedef {{total: string, lastHour?: string, saturated: boolean}} Reading
 * @typedef {{name: string, description: string, kind: string, near?: Reading, far?: Reading}} Row
 * @typedef {{label: string, value: number, units: string}} Gauge
 * @typedef {{port: number, portGuid?: string, since?: string, flaps: number, traps?: string,
 *   gauges: Gauge[], downReason?: string, readAt?: string, counters: Row[]}} Cable
 * @typedef {{node: NodeFacts, siblings: Place[], managers: string[], check: Check, ports: Port[],
 *   cable?: Cable, events: FabricEvent[]}} NodePage
 * @typedef {{matches: {fabric: string, node: NodeFacts}[], total: number}} Matches
 */

const PATIENCE_MILLIS = 10_000;

/** The daemon answered, and said that there is no such thing. */
export class NotFound extends Error {}

/** @param {string} path */
async function read(path) {
  // Relative, for a proxy's prefix; and without a login in the address, which fetch refuses.
  const url = new URL(`page/data/${path}`, location.origin + location.pathname);
  const response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
  if (response.status === 404) throw new NotFound(await response.text());
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.json();
}

const part = encodeURIComponent;

/** @type {() => Promise<Daemon>} */
export const readDaemon = () => read("status");

/** @type {(fabric: string) => Promise<FabricMap>} */
export const readMap = (fabric) => read(`fabrics/${part(fabric)}/map`);

/** @type {(fabric: string) => Promise<FabricEvent[]>} */
export const readEvents = (fabric) => read(`fabrics/${part(fabric)}/events`);

/** @type {(fabric: string, guid: string, port: number) => Promise<NodePage>} */
export const readNode = (fabric, guid, port) =>
  read(`fabrics/${part(fabric)}/nodes/${part(guid)}?port=${port}`);

/** @type {(text: string) => Promise<Matches>} */
export const search = (text) => read(`search?text=${part(text)}`);
