import { readdirSync } from 'node:fs';
import { fileSample } from '../../src/app/player/fileSample.js';
import { scoreFor } from '../../src/chess/evaluation.js';
import { lineOf, makePly, parseLine, pliesBy } from '../../src/chess/line.js';
import { parseSan } from '../../src/chess/san.js';
import { lossOf } from '../../src/coach/judge.js';
import { dataPath, playerOf } from './data.js';

/** The same games as another file. */
const REPEATED = 'Blitz_1250.ndjson';
/** Another search than the one that the advice rests on. */
export const LATER_DEPTH = 9;

/** Each player's latest games, up to 300, and as a sample `earlierGames` from before them. A short history keeps 300 for that. */
export async function splitHistories(names = /./, earlierGames = 300) {
  const players = [];
  for (const folder of ['players', 'histories']) {
    for (const file of readdirSync(dataPath(folder)).filter(
      (each) => each !== REPEATED && names.test(each),
    )) {
      const whole = await fileSample([dataPath(folder, file)], playerOf(file), { maxGames: 600 });
      const count = Math.max(0, whole.games.length - 300);
      const { games: played } =
        earlierGames > 300
          ? await fileSample([dataPath(folder, file)], playerOf(file), { maxGames: earlierGames + 300 })
          : whole;
      const later = whole.games
        .slice(0, count)
        .map(({ colour, game }) => ({ colour, line: lineOf(game.moves.slice(0, 24)) }));
      players.push({ file, sample: { ...whole, games: played.slice(count), earlier: [] }, later });
    }
  }
  return players;
}

export async function lossAt({ evalOf }, { before, move, after }, depth) {
  const here = await evalOf(before, depth);
  if (here.bestLine[0] === move) return 0;
  const next = await evalOf(after, depth);
  const colour = before.colourToMove;
  return lossOf({ before: scoreFor(colour, here.centipawns), after: scoreFor(colour, next.centipawns) });
}

/** The winning chance that the mistakes among these moves give up, in 100 of the later games. */
async function lossIn100(analysis, later, plies) {
  let total = 0;
  for (const ply of plies) {
    const loss = await lossAt(analysis, ply, LATER_DEPTH);
    if (loss >= 0.05) total += loss;
  }
  return (100 * total) / later.length;
}

/** `positions` and `themes` are as `--json` has them. */
export function reachOfPositions(analysis, later, positions) {
  const keys = positions.map(({ moves, played }) =>
    parseLine([...moves, played].join(' '))
      .at(-1)
      .before.key(),
  );
  const plies = later
    .flatMap(({ colour, line }) => pliesBy(colour, line))
    .filter(({ before }) => keys.includes(before.key()));
  return lossIn100(analysis, later, plies);
}

export async function reachOfThemes(analysis, later, themes) {
  const missed = new Set();
  for (const { colour, moves, better } of themes) {
    const inOpening = later.filter(
      (game) => game.colour === colour && moves.every((san, i) => game.line[i]?.san === san),
    );
    for (const ply of inOpening.flatMap(({ line }) => pliesBy(colour, line.slice(moves.length)))) {
      const move = parseSan(ply.before, better);
      if (move === undefined || move === ply.move || makePly(ply.before, ply.index, move).san !== better)
        continue;
      if ((await analysis.evalOf(ply.before, LATER_DEPTH)).bestLine[0] === move) missed.add(ply);
    }
  }
  return lossIn100(analysis, later, missed);
}
