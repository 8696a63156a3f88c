import type { Board } from '../../../chess/board.js';
import type { Move } from '../../../chess/move.js';
import { sum } from '../../../stats/describe.js';
import type { CoachedPlayer } from '../../player/coachedPlayer.js';

/** A move of the opponent's at a branch. The database stores it. */
export interface CourseReply {
  readonly move: Move;
  /** Of the peers' moves there. */
  readonly share: number;
  /** Whether it is the engine's choice. */
  readonly isBest: boolean;
}

/** The aim is 80% in games to come, and the peers' table leaves out their rarest moves. */
const COVERED_SHARE = 0.85;
const MIN_TRAP_SHARE = 0.04;

/** The peers' commonest mistake there, for either side. It goes by the evals that are known, and costs no search. */
export function commonMistake({ judge, popular }: CoachedPlayer, before: Board): Move | undefined {
  return popular
    .peers(before)
    ?.moves.find(
      ({ move, share }) =>
        share >= MIN_TRAP_SHARE &&
        judge.tentatively(() => judge.judge({ before, move })).verdict === 'mistake',
    )?.move;
}

/** The commonest first, with the engine's best and the commonest mistake. None where peers have too few games. */
export function repliesToCover(player: CoachedPlayer, board: Board): CourseReply[] {
  const moves = player.popular.peers(board)?.moves;
  if (!moves) return [];
  const best = player.judge.evalOf(board)?.bestLine.at(0);
  const trap = commonMistake(player, board);
  const isNeeded = (place: number): boolean =>
    sum(moves.slice(0, place).map(({ share }) => share)) < COVERED_SHARE;
  const replies = moves
    .filter(({ move }, place) => isNeeded(place) || move === best || move === trap)
    .map(({ move, share }) => ({ move, share, isBest: move === best }));
  return best === undefined || replies.some(({ isBest }) => isBest)
    ? replies
    : [...replies, { move: best, share: 0, isBest: true }];
}
