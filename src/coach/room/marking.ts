import { type Line, makePly, movesOf, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import type { Merit } from '../explain/explain.js';
import { type ExplainedMistake, engineLine, meritsOf, objectionTo } from '../explain/judged.js';
import { isKnown } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { humanMoves } from '../player/humanMoves.js';
import type { StrongChoice } from '../player/popularMoves.js';
import type { Marks, MoveCount } from './room.js';
import { LEVELS } from './scores.js';

export interface MarkedVote extends MoveCount {
  readonly ply: Ply;
  readonly verdict: 'answer' | 'sound' | 'wrong' | 'unjudged';
}

/** A position's answer, and what the room made of it. */
export interface QuizSolution {
  readonly merits: readonly Merit[];
  readonly strong: StrongChoice | undefined;
  readonly votes: readonly MarkedVote[];
  /** The commonest wrong move's. */
  readonly mistake: ExplainedMistake | undefined;
}

/** Rarer moves hardly change what is expected of a player, and each costs a search. */
const LIKELY_SHARE = 0.04;

/** The line ends in the answer. Likely moves are judged though nobody gave them, since the points depend on them. */
export function marksFor({ model, judge }: CoachedPlayer, line: Line, given: readonly Move[]): Marks {
  const { before, move: answer } = line[line.length - 1];
  const position = { board: before, lastMoves: movesOf(line.slice(0, -1)) };
  const likely = Object.values(LEVELS)
    .flatMap((rating) => humanMoves(model, { rating, speed: 'rapid' }, position))
    .flatMap(({ move, share }) => (share >= LIKELY_SHARE ? move : []));
  const others = [...new Set([...given, ...likely])].filter((move) => move !== answer);
  return {
    right: [answer, ...others.filter((move) => judge.isSound({ before, move }))],
    unjudged: others.filter((move) => given.includes(move) && !isKnown(judge.judge({ before, move }))),
  };
}

function verdictOn(move: Move, { right, unjudged }: Marks): MarkedVote['verdict'] {
  if (right.includes(move)) return move === right[0] ? 'answer' : 'sound';
  return unjudged.includes(move) ? 'unjudged' : 'wrong';
}

export function solutionOf(
  { judge, popular }: CoachedPlayer,
  line: Line,
  marks: Marks,
  counts: readonly MoveCount[],
): QuizSolution {
  const [previous, answer] = [line.at(-2), line[line.length - 1]];
  const votes = counts.map((count) => ({
    ...count,
    ply: makePly(answer.before, answer.index, count.move),
    verdict: verdictOn(count.move, marks),
  }));
  const played = votes.find(({ verdict }) => verdict === 'wrong')?.ply;
  // Asking for the line has it searched, and the merits then rest on it.
  engineLine(judge, answer);
  return {
    merits: meritsOf(judge, previous, answer),
    strong: popular.strongChoice(answer.before, answer.move),
    votes,
    mistake: played && objectionTo(judge, previous, played, answer),
  };
}
