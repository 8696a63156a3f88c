import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { endOf, type Line, movesOf, nextPly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { familyOf, type Opening } from '../../chess/openingNames.js';
import { classify } from '../../chess/replay.js';
import type { Popular } from '../../model/tree/peers.js';
import { followsAdvice, isGap } from '../findings/gaps.js';
import type { Judge, KnownJudgement } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn, type PlayerPosition, reachOf } from '../player/graphs.js';

export type MainMove = Popular & KnownJudgement;

/** A sound move for the player, in a position that they reach. */
export interface Candidate {
  readonly colour: Colour;
  readonly position: PlayerPosition;
  readonly branch: MainMove;
  /** From the first move, through the new one, to a move of the player's. */
  readonly line: Line;
  readonly opening: Opening;
  /** Whether the opening gets its name from the new move or after it. */
  readonly isNamed: boolean;
}

/** How far a candidate's line goes on past the new move. */
export interface Continuation {
  readonly moves: number;
  /** Only while the opponent's reply is this predictable. */
  readonly minReplyShare: number;
}

const MIN_REACH = 0.03;
/** A move that the player chooses more often than this is not news to them. */
const MAX_OWN_SHARE = 0.1;
const FORCED_REPLY: Continuation = { moves: 1, minReplyShare: 0.7 };

// What is newly learnt should be more than sound. The limits are −0.8 and half a pawn, less the 25 and
// 30 centipawns by which a deeper search may differ.
const WORST_CENTIPAWNS = -55;
const MAX_LOSS_CENTIPAWNS = 20;

export function movesWorthLearning(judge: Judge, board: Board): MainMove[] {
  return judge
    .mainMoves(board)
    .filter(({ before, after }) => after >= WORST_CENTIPAWNS && before - after <= MAX_LOSS_CENTIPAWNS);
}

/** The judge's answer, if it is worth learning. */
export function moveToLearn(judge: Judge, board: Board): Move | undefined {
  const answer = judge.answerAt(board);
  return movesWorthLearning(judge, board).some(({ move }) => move === answer) ? answer : undefined;
}

export function answerToLearn(judge: Judge, line: Line): Ply | undefined {
  const move = moveToLearn(judge, endOf(line));
  return move === undefined ? undefined : nextPly(line, move);
}

export function candidateAt(
  { judge, popular }: CoachedPlayer,
  position: PlayerPosition,
  branch: MainMove,
  { moves, minReplyShare }: Continuation,
): Candidate | undefined {
  let line = [...position.line, nextPly(position.line, branch.move)];
  for (let i = 0; i < moves; i++) {
    const reply = popular.peers(endOf(line))?.moves.at(0);
    if (!reply || reply.share < minReplyShare) break;
    const replied = [...line, nextPly(line, reply.move)];
    const answer = answerToLearn(judge, replied);
    if (!answer) break;
    line = [...replied, answer];
  }
  const named = classify(movesOf(line));
  return (
    named && {
      colour: position.board.colourToMove,
      position,
      branch,
      line,
      opening: { eco: named.eco, name: named.name },
      isNamed: named.plies > position.line.length,
    }
  );
}

/** The player's own move order must reach the position often enough, and by moves that they should keep. */
export function reachedPositions(player: CoachedPlayer, minGames: number): PlayerPosition[] {
  return decisionsIn(player.graphs, minGames).filter((position) => {
    const { board, line, lineCount, sources } = position;
    const ownOrderReach = (reachOf(player.graphs, position) * lineCount) / sources.length;
    return (
      ownOrderReach >= MIN_REACH &&
      !player.judge.hasDeliberateMove(board) &&
      followsAdvice(player, board.colourToMove, line)
    );
  });
}

/** Whether the player's usual move is the judge's answer. Any other move can then only be a second weapon. */
export function isSettled({ judge }: CoachedPlayer, position: PlayerPosition): boolean {
  return !isGap(position) && judge.answerAt(position.board) === position.choices.at(0)?.move;
}

/** Where the player's move is settled, their possible second weapons. Elsewhere, the judge's answer alone. */
export function candidatesAt(player: CoachedPlayer, position: PlayerPosition): Candidate[] {
  const { judge } = player;
  const { board, choices, sources } = position;
  const isNews = ({ move }: MainMove): boolean =>
    !choices.some((choice) => choice.move === move && choice.sources.length > MAX_OWN_SHARE * sources.length);
  const isUsualSound = judge.judge(board, choices[0].move).verdict === 'sound';
  const answer = judge.answerAt(board);
  const settled = isSettled(player, position);
  return movesWorthLearning(judge, board)
    .filter((branch) => (settled || branch.move === answer) && (isNews(branch) || !isUsualSound))
    .flatMap((branch) => candidateAt(player, position, branch, FORCED_REPLY) ?? []);
}

/** A change of move in one position takes the player away from those that follow it. */
function excludes(a: Candidate, b: Candidate): boolean {
  const passes = ({ line }: Candidate, { position }: Candidate): boolean =>
    line.some(({ before }) => before.key() === position.board.key());
  return a.colour === b.colour && (passes(a, b) || passes(b, a));
}

/** The first candidates that differ from one another in both family and position. */
export function distinct(candidates: readonly Candidate[], count: number): Candidate[] {
  const picked: Candidate[] = [];
  for (const candidate of candidates) {
    const clashes = (other: Candidate): boolean =>
      familyOf(other.opening.name) === familyOf(candidate.opening.name) || excludes(other, candidate);
    if (picked.length < count && !picked.some(clashes)) picked.push(candidate);
  }
  return picked;
}
