// Runs a scenario on ns-2 or ns-3, through the drivers in bench/peers.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { aptInstall, ask, say } from "../scripts/lib/shell.mjs";

/** @typedef {"ns2" | "ns3"} Peer */
/** @typedef {import("../web/index.ts").Scenario} Scenario */
/** @typedef {import("../web/index.ts").Result & { userCpuS: number }} PeerResult */

const PACKAGES = {
  ns2: ["python3", "ns2"],
  ns3: ["python3", "g++", "libns3-dev", "libgsl-dev", "libsqlite3-dev"],
};

/** @type {Scenario} */
const PROBE = {
  durationS: 0.01,
  link: { rateMbps: 1, bufferPackets: 10 },
  flows: [{ id: "a", rttMs: 1, controller: { kind: "newreno" } }],
};

/**
 * Nothing, if the peer is missing, fails, or cannot express the scenario.
 * @param {Peer} peer
 * @param {Scenario} scenario
 * @returns {PeerResult | undefined}
 */
export function runPeer(peer, scenario) {
  const folder = mkdtempSync(join(tmpdir(), "cwndlab-"));
  const file = join(folder, "scenario.json");
  writeFileSync(file, JSON.stringify(scenario));
  const output = ask(["python3", "bench/peers/run_peer.py", peer, file]);
  rmSync(folder, { recursive: true });
  return output === undefined ? undefined : JSON.parse(output);
}

/**
 * Installs the peer where Debian's packages can be had, and says whether it then works.
 * @param {Peer} peer
 */
export function isAvailable(peer) {
  const works = () => runPeer(peer, PROBE) !== undefined;
  if (works() || (aptInstall(PACKAGES[peer]) && works())) return true;
  say(`${peer} is left out. On Debian 12: apt-get install ${PACKAGES[peer].join(" ")}`);
  return false;
}
