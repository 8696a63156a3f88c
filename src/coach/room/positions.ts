import { endOf, type Line, lineOf, nextPly, type Ply, repeatsPosition } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { recaptures } from '../../chess/ply.js';
import { sum } from '../../stats/describe.js';
import { distinctBy, groupBy, range, rankBy } from '../../stats/group.js';
import { drawWeighted, type Random } from '../../stats/random.js';
import { isError } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';

export const ROUND_POSITIONS = 5;

/** Games that are played out from the openings, and how far. */
const WALKS = { count: 60, plies: 10 };
/** Before this, a move is a matter of taste. */
export const FIRST_ASKED_PLY = 4;
/** A position in which no move is known to be wrong is still better than none. */
const LEAST_WEIGHT = 0.02;
const NAMING_PLIES = 4;
const CLUB_OPENINGS = 8;

/** Each position once, and the shorter first, since a longer line may give its answer away. */
export function inAskingOrder(lines: readonly Line[]): Line[] {
  const distinct = distinctBy(lines, (line) => line[line.length - 1].before.key());
  return rankBy(distinct, ({ length }) => -length);
}

/** Without replacement, by Efraimidis and Spirakis's keys. */
function drawn(
  random: Random,
  lines: readonly Line[],
  count: number,
  weight: (line: Line) => number,
): Line[] {
  return rankBy(inAskingOrder(lines), (line) => Math.log(random()) / weight(line)).slice(0, count);
}

/** The share of the peers who are known to go wrong where the line's last move is made. */
function errorShare({ judge, popular }: CoachedPlayer, line: Line): number {
  const { before } = line[line.length - 1];
  const moves = popular.peers(before)?.moves ?? [];
  return sum(moves.map(({ move, share }) => (isError(judge.judge({ before, move })) ? share : 0)));
}

/** Of lines that end in their answers, the more likely those where players go wrong. It costs no search. */
export function worthAsking(
  player: CoachedPlayer,
  lines: readonly Line[],
  random: Random,
  count: number = ROUND_POSITIONS,
): Line[] {
  const weight = (line: Line): number => {
    const isPlain = line.length <= FIRST_ASKED_PLY || recaptures(line.at(-2), line.at(-1));
    return (isPlain ? LEAST_WEIGHT / 2 : LEAST_WEIGHT + errorShare(player, line)) ** 3;
  };
  return player.judge.tentatively(() => drawn(random, lines, count, weight));
}

/** The positions that one game of the peers passes through, from the opening's end. */
function walk({ popular }: CoachedPlayer, opening: Line, random: Random): Line[] {
  const lines = [opening];
  for (let line = opening; lines.length <= WALKS.plies; lines.push(line)) {
    const moves = popular.peers(endOf(line))?.moves;
    const ply = moves && nextPly(line, drawWeighted(random, moves, ({ share }) => share).move);
    if (!ply || repeatsPosition(line, ply)) break;
    line = [...line, ply];
  }
  return lines;
}

/** Where the engine and strong players disagree, a coach would be contradicted in front of the room. */
function isAgreed({ judge, popular }: CoachedPlayer, { before, move }: Ply): boolean {
  const main = popular.strong(before).at(0)?.move;
  return main === undefined || main === move || judge.isSound({ before, move: main });
}

/** Positions that club players reach in those openings, each with its answer, as far as that needs no search. */
export function commonPositions(player: CoachedPlayer, openings: readonly Line[], random: Random): Line[] {
  const reached = range(WALKS.count).flatMap((i) => walk(player, openings[i % openings.length], random));
  return player.judge.tentatively(() =>
    distinctBy(reached, (line) => endOf(line).key()).flatMap((line) => {
      const answer = player.repertoire.plyAfter(line);
      return answer && isAgreed(player, answer) ? [[...line, answer]] : [];
    }),
  );
}

/** The commonest in those games, by their first two moves. */
export function commonestOpenings(games: readonly (readonly Move[])[]): Line[] {
  const starts = games.flatMap((moves) =>
    moves.length > NAMING_PLIES ? [moves.slice(0, NAMING_PLIES)] : [],
  );
  return rankBy(groupBy(starts, String).values(), ({ length }) => length)
    .slice(0, CLUB_OPENINGS)
    .map(([moves]) => lineOf(moves));
}
