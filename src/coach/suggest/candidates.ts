import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { endOf, type Line, movesOf, nextPly, type Ply, parseLine } from '../../chess/line.js';
import { familyOf, type Opening } from '../../chess/openingNames.js';
import { classify } from '../../chess/replay.js';
import { followsAdvice, isGap } from '../findings/gaps.js';
import { type Judge, type JudgedMove, PLAYABLE_CENTIPAWNS } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type PlayerPosition, reachOf } from '../player/graphs.js';
import { chosenAt } from '../repertoire/chosenMoves.js';
import { isChosen } from '../repertoire/repertoire.js';

/** A sound move for the player, in a position that they reach. */
export interface CandidateMove {
  readonly colour: Colour;
  readonly position: PlayerPosition;
  readonly branch: JudgedMove;
  /** From the first move, through the new one, to a move of the player's. */
  readonly line: Line;
  readonly opening: Opening;
  /** Whether the opening gets its name from the new move or after it. */
  readonly isNamed: boolean;
}

/** How far a candidate's line goes on past the new move. */
interface Continuation {
  readonly moves: number;
  /** Only while the opponent's reply is this predictable. */
  readonly minReplyShare: number;
}

const MIN_REACH = 0.03;
/** A move that the player chooses more often than this is not news to them. */
const MAX_OWN_SHARE = 0.1;
const FIRST_DECISIONS: readonly Line[] = [[], parseLine('e4'), parseLine('d4')];
const MAIN_LINE: Continuation = { moves: 2, minReplyShare: 0 };
const FORCED_REPLY: Continuation = { moves: 1, minReplyShare: 0.7 };

/** What is newly learnt should be more than sound: half a pawn, less the 30 centipawns by which a deeper search may differ. */
const MAX_LOSS_CENTIPAWNS = 20;

function movesWorthLearning(judge: Judge, board: Board): JudgedMove[] {
  return judge
    .mainMoves(board)
    .filter(({ before, after }) => after >= PLAYABLE_CENTIPAWNS && before - after <= MAX_LOSS_CENTIPAWNS);
}

/** The repertoire's move, if it is worth learning. */
export function answerToLearn({ judge, repertoire }: CoachedPlayer, line: Line): Ply | undefined {
  const worthLearning = movesWorthLearning(judge, endOf(line));
  const answer = worthLearning.length > 0 ? repertoire.plyAfter(line) : undefined;
  return worthLearning.some(({ move }) => move === answer?.move) ? answer : undefined;
}

function candidateAt(
  player: CoachedPlayer,
  position: PlayerPosition,
  branch: JudgedMove,
  { moves, minReplyShare }: Continuation,
): CandidateMove | undefined {
  let line = [...position.line, nextPly(position.line, branch.move)];
  for (let i = 0; i < moves; i++) {
    const reply = player.popular.peers(endOf(line))?.moves.at(0);
    if (!reply || reply.share < minReplyShare) break;
    const replied = [...line, nextPly(line, reply.move)];
    const answer = answerToLearn(player, replied);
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

/** A move that has been chosen is settled, though a book may take a second beside its own: the one that its drill passes, and so not under a filter. */
function isOpenToAdvice({ repertoire, sample }: CoachedPlayer, board: Board): boolean {
  return chosenAt(repertoire.chosen, board).every(({ source }) => source === 'book' && !sample.unfiltered);
}

/** The player's own move order must reach the position often enough, and by moves that they should keep. */
export function isReached(player: CoachedPlayer, position: PlayerPosition): boolean {
  const { board, line, lineCount, sources } = position;
  const ownOrderReach = (reachOf(player.graphs, position) * lineCount) / sources.length;
  return (
    ownOrderReach >= MIN_REACH &&
    isOpenToAdvice(player, board) &&
    followsAdvice(player, board.colourToMove, line)
  );
}

/** Whether the player's usual move is the repertoire's. Any other move can then only be a second weapon. */
export function isSettled({ repertoire }: CoachedPlayer, position: PlayerPosition): boolean {
  return !isGap(position) && repertoire.moveAt(position.board) === position.choices.at(0)?.move;
}

/** Where the player's move is settled, their possible second weapons. Elsewhere, the repertoire's alone. */
export function candidatesAt(player: CoachedPlayer, position: PlayerPosition): CandidateMove[] {
  const { judge } = player;
  const { board, choices, sources } = position;
  const isNews = ({ move }: JudgedMove): boolean =>
    !choices.some((choice) => choice.move === move && choice.sources.length > MAX_OWN_SHARE * sources.length);
  const isUsualSound = judge.isSound({ before: board, move: choices[0].move });
  const answer = player.repertoire.answerAt(board);
  const settled = isSettled(player, position);
  return movesWorthLearning(judge, board)
    .filter((branch) => (settled ? !answer?.moves.includes(branch.move) : branch.move === answer?.moves[0]))
    .filter((branch) => isNews(branch) || !isUsualSound)
    .flatMap((branch) => candidateAt(player, position, branch, FORCED_REPLY) ?? []);
}

/** A change of move in one position takes the player away from those that follow it. */
function excludes(a: CandidateMove, b: CandidateMove): boolean {
  const passes = ({ line }: CandidateMove, { position }: CandidateMove): boolean =>
    line.some(({ before }) => before.key() === position.board.key());
  return a.colour === b.colour && (passes(a, b) || passes(b, a));
}

/** The first candidates that differ from one another in both family and position. */
export function distinct(candidates: readonly CandidateMove[], count: number): CandidateMove[] {
  const picked: CandidateMove[] = [];
  for (const candidate of candidates) {
    const clashes = (other: CandidateMove): boolean =>
      familyOf(other.opening.name) === familyOf(candidate.opening.name) || excludes(other, candidate);
    if (picked.length < count && !picked.some(clashes)) picked.push(candidate);
  }
  return picked;
}

/** A line for White, one against 1. e4 and one against 1. d4, each starting with the repertoire's move. */
export function starterLines(player: CoachedPlayer): CandidateMove[] {
  const { graphs, judge, repertoire } = player;
  return FIRST_DECISIONS.flatMap((line) => {
    const board = endOf(line);
    const unmet: PlayerPosition = { board, line, lineCount: 0, sources: [], choices: [] };
    const position = graphs[board.colourToMove].at(board) ?? unmet;
    const answer = repertoire.answerAt(board);
    const worthLearning = movesWorthLearning(judge, board);
    // A sound habit that is off the main lines stays, and gets one of them beside it.
    const beside = isChosen(answer) ? undefined : worthLearning.at(0);
    const branch = worthLearning.find(({ move }) => move === answer?.moves[0]) ?? beside;
    return (branch && candidateAt(player, position, branch, MAIN_LINE)) ?? [];
  });
}
