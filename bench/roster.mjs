// Run by speed.ts: what `tabiya players` holds for a month's players, each simulated with so many openings.
import { Roster } from '../dist/src/coach/player/roster.js';
import { DEFAULT_MODEL_PATH, readModel } from '../dist/src/model/file.js';
import { nodeEco } from '../dist/src/model/openings/node.js';

const [players, openings] = process.argv.slice(2).map(Number);
const roster = new Roster(readModel(DEFAULT_MODEL_PATH));
for (let node = 0; node < openings; node++) {
  const opening = { eco: nodeEco(node) };
  for (let n = 0; n < players; n += 2) {
    const [white, black] = [n, n + 1].map((each) => ({ name: `Member_${each}` }));
    roster.add({ players: { white, black }, opening, moves: [] });
  }
}
