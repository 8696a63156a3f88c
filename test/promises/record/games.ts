import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { dumpText } from '../../support/dumps.js';
import { account, ndjson, pgn, SIMULATED_UNTIL_MS, simulatedJson } from '../../support/games.js';
import { simulatedPopulation } from '../../support/population.js';

const DAY_MS = 86_400_000;
const ANNOTATED = ['1. e4', 'c5', '2. Nf3', 'd6']
  .map((move) => `${move} { [%eval 0.2] [%clk 0:03:00] }`)
  .join(' ');

export function writePacked(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, gzipSync(content, { level: 9 }));
}

export const gamesOf = (name, count, rating = 1500) => simulatedJson({ name, rating }, count);

/** A slow opener over two months, who loses every game in one poor line, so that reports have all their parts. */
function troubledGames() {
  const games = simulatedJson({ name: 'Knight', rating: 1500, openingPace: 3 }, 160);
  const losses = games.slice(0, 24).map((game, i) => ({
    ...game,
    id: `loss${String(i).padStart(4, '0')}`,
    createdAt: SIMULATED_UNTIL_MS - (i + 0.1) * DAY_MS,
    players: { white: account('Rival'), black: account('Knight') },
    status: 'resign',
    winner: 'white',
    moves: 'e4 e5 Nf3 f6 Nxe5 fxe5 Qh5+ Ke7 Qxe5+ Kf7',
    clocks: game.clocks.slice(0, 11),
  }));
  const analysed = games.map((game, i) => ({
    ...game,
    createdAt: SIMULATED_UNTIL_MS - ((games.length - 1 - i) * DAY_MS) / 2,
    analysis: game.moves.split(' ').map((_, ply) => ({ eval: ply < 20 ? 0 : 400 * ((ply >> 3) % 2) })),
  }));
  return [...losses, ...analysed];
}

/** The inputs are kept with the release, since a later default model simulates other games. */
export function recordGames(files) {
  const [game] = gamesOf('Knight', 1);
  const flawed = [
    { ...game, id: 'variant0', variant: 'atomic' },
    { ...game, id: 'illegal0', moves: 'e4 Ke7' },
  ];
  const games = [...troubledGames(), ...flawed, ...gamesOf('Bishop', 60, 1900), ...gamesOf('Novice', 8)];
  writePacked(join(files, 'games.ndjson.gz'), ndjson(games));
  const unusual = [pgn('1. e4 e5 0-1'), pgn('1. e4 Ke7'), pgn('')];
  writeFileSync(join(files, 'unusual.pgn'), [pgn(ANNOTATED, { TimeControl: '180+2' }), ...unusual].join(''));
  writePacked(join(files, 'population.pgn.gz'), dumpText(simulatedPopulation(24, 20), 40));
}
