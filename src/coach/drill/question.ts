import { boardAfter } from '../../chess/fen.js';
import { legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import { sanAt } from '../../chess/notation.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import type { Guide } from '../guide.js';
import type { Exercise } from './exercises.js';

export interface Option {
  readonly move: Move;
  readonly san: string;
}

const OPTIONS = 4;

/** The answer among the moves that tempt: the player's habit, and their peers' choices. Sorted, so that order gives nothing away. */
export function optionsFor(guide: Guide, { path, answer, habit }: Exercise): Option[] {
  const board = boardAfter(path);
  const popular = (guide.peerMoves(board)?.moves ?? []).map(({ move }) => move);
  const sound = new Set(guide.soundMoves(board).map(({ move }) => move));
  const others = rankBy(
    [...popular, ...legalMoves(board)],
    (move) => Number(popular.includes(move)) + Number(!sound.has(move)) / 2,
  );
  return [...new Set([answer, ...(habit === undefined ? [] : [habit]), ...others])]
    .slice(0, OPTIONS)
    .map((move) => ({ move, san: sanAt([...path, move], path.length) }))
    .sort((a, b) => a.san.localeCompare(b.san, 'en'));
}

export interface MoveFacts extends Option {
  /** Of stronger players' games. */
  readonly share: number;
  /** Centipawns for the player, if the engine has judged it. */
  readonly verdict: number | undefined;
}

export interface Marking {
  /** `sound`: a good move, though not the one being learnt. */
  readonly mark: 'right' | 'sound' | 'wrong';
  /** A goal is one line, so there another good move is still a slip of memory. */
  readonly isPassed: boolean;
  readonly given: MoveFacts;
  readonly answer: MoveFacts;
  readonly strongerGames: number;
}

export function mark(guide: Guide, { source, path, answer, habit }: Exercise, given: Move): Marking {
  const board = boardAfter(path);
  const stronger = guide.strongerMoves(board);
  const factsOf = (move: Move): MoveFacts => ({
    move,
    san: sanAt([...path, move], path.length),
    share: stronger.find((each) => each.move === move)?.share ?? 0,
    verdict: guide.verdictAfter(board, move),
  });
  const isSound = guide.soundMoves(board).some(({ move }) => move === given);
  return {
    mark: given === answer ? 'right' : isSound ? 'sound' : 'wrong',
    isPassed: given === answer || (isSound && source !== 'goal' && given !== habit),
    given: factsOf(given),
    answer: factsOf(answer),
    strongerGames: sum(stronger.map(({ games }) => games)),
  };
}
