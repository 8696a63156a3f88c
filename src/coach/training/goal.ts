import { type Colour, moverAt } from '../../chess/colour.js';
import { type Line, movesOf, openingNameOf } from '../../chess/line.js';
import type { Expectation } from '../../model/players/expectation.js';
import { Z_95 } from '../../stats/normal.js';
import { hashText } from '../../stats/random.js';
import type { Judge } from '../judge.js';
import { gamesThrough, graphsThrough } from '../player/graphs.js';
import { type Results, resultsOf } from '../player/results.js';
import type { SampledGame } from '../player/sample.js';

/** A line to work on. */
export interface LineToLearn {
  readonly colour: Colour;
  readonly line: Line;
  /** The player's move to learn. A game counts as a try once it reaches the position after it. */
  readonly branchPly: number;
}

export interface Goal extends LineToLearn {
  readonly setAtMs: number;
  /** Whether the weekly post may show it. */
  readonly isShared: boolean;
}

export interface GoalProgress {
  readonly colour: Colour;
  readonly name: string;
  /** Up to the move that counts. */
  readonly line: Line;
  /** Games since the goal was set that reached the position before that move. */
  readonly chances: number;
  /** Absent until it has been tried. */
  readonly results: Results | undefined;
  /** Whether the results are over or under expectation by more than chance. */
  readonly verdict: 'working' | 'failing' | 'open';
}

export interface GoalStatus {
  readonly goal: Goal;
  readonly progress: GoalProgress;
  /** Games are counted only for a linked account. */
  readonly isLinked: boolean;
  /** The goal that this one has just taken the place of. */
  readonly replaced?: LineToLearn;
}

/** The same for the same line. Buttons hold it, so it must not change. */
export function goalId({ colour, line }: LineToLearn): string {
  return hashText(`${colour} ${movesOf(line)}`).toString(36);
}

/** A goal that ends on the opponent's move gets the judge's answer, or else ends a move earlier. */
function withOwnMove(judge: Judge, goal: LineToLearn): LineToLearn {
  const { colour, branchPly } = goal;
  if (moverAt(branchPly) === colour) return goal;
  const line = goal.line.slice(0, branchPly + 1);
  const answer = judge.answerAfter(line);
  if (answer) return { colour, line: [...line, answer], branchPly: branchPly + 1 };
  return branchPly > 0 ? { colour, line: line.slice(0, -1), branchPly: branchPly - 1 } : goal;
}

/** Stored goals and old buttons may lack a move of the player's, or hold one that the judge corrects. */
export function teachable(judge: Judge, goal: LineToLearn): LineToLearn {
  const { colour, line, branchPly } = withOwnMove(judge, goal);
  const instead = judge.firstErrorIn(line.slice(branchPly), colour)?.instead;
  return { colour, branchPly, line: instead ? [...line.slice(0, instead.index), instead] : line };
}

/** A game's score has a variance of at most p(1 − p). */
function verdictOn({ games, score, expected }: Results): GoalProgress['verdict'] {
  if (Math.abs(score - expected) <= Z_95 * Math.sqrt((expected * (1 - expected)) / games)) return 'open';
  return score > expected ? 'working' : 'failing';
}

export function progressOf(expectation: Expectation, goal: Goal, all: readonly SampledGame[]): GoalProgress {
  const { colour, branchPly, setAtMs } = goal;
  const line = goal.line.slice(0, branchPly + 1);
  const graphs = graphsThrough(
    all.filter(({ game }) => (game.playedAtMs ?? 0) >= setAtMs),
    line,
  );
  const tried = gamesThrough(graphs, colour, line);
  const results = tried.length > 0 ? resultsOf(expectation, tried) : undefined;
  return {
    colour,
    name: openingNameOf(goal.line),
    line,
    chances: new Set([...tried, ...gamesThrough(graphs, colour, line.slice(0, -1))]).size,
    results,
    verdict: results ? verdictOn(results) : 'open',
  };
}
