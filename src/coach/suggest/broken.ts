import { type Line, nextPly } from '../../chess/line.js';
import { rankBy } from '../../stats/group.js';
import { gambitMoves, isAmong } from '../findings/gambits.js';
import { type Correction, isError } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { PlayerPosition } from '../player/graphs.js';
import { type Candidate, isSettled } from './candidates.js';

/** The player's usual move in a position that they often reach, if it is dubious or a mistake and no chosen gambit. */
export interface BrokenMove extends Correction {
  /** Up to its position. */
  readonly line: Line;
  readonly games: number;
}

const MIN_BROKEN_GAMES = 3;

/** The commonest first. */
export function brokenMoves(
  { judge, graphs }: CoachedPlayer,
  reached: readonly PlayerPosition[],
): BrokenMove[] {
  const errors = reached.flatMap(({ board, line, choices: [usual] }): BrokenMove | [] => {
    if (usual.sources.length < MIN_BROKEN_GAMES || !isError(judge.judge(board, usual.move))) return [];
    const correction = judge.correctionOf(nextPly(line, usual.move));
    return correction ? { ...correction, line, games: usual.sources.length } : [];
  });
  const gambits = errors.length > 0 ? gambitMoves(graphs) : [];
  return rankBy(
    errors.filter(({ played }) => !isAmong(gambits, played)),
    ({ games }) => games,
  );
}

/** A mistake comes before any second weapon, and a dubious move before one for its own colour. */
export function goesBefore({ played, judgement }: BrokenMove, colour: Candidate['colour']): boolean {
  return judgement.verdict === 'mistake' || played.before.colourToMove === colour;
}

/** In their order, except that the repairs that go before a second weapon are moved in front of it. */
export function repairsFirst(
  player: CoachedPlayer,
  ranked: readonly Candidate[],
  broken: readonly BrokenMove[],
): Candidate[] {
  const repairsBefore = ({ colour }: Candidate): Candidate[] =>
    ranked.filter(({ position }) =>
      broken.some((each) => each.played.before.key() === position.board.key() && goesBefore(each, colour)),
    );
  return [
    ...new Set(
      ranked.flatMap((each) => (isSettled(player, each.position) ? [...repairsBefore(each), each] : [each])),
    ),
  ];
}
