import type { PositionKey } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { QUICK_DEPTH, SCREENING_DEPTH } from '../../chess/evaluation.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import { endOf, type Line, lineOf, movesOf, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import {
  type Candidate,
  candidateIn,
  FIRST_PLY,
  isOpenGame,
  trickIn,
  WRONG_LOSS,
} from '../../coach/exercises/candidate.js';
import { type Exercise, type Mix, openingMoves } from '../../coach/exercises/exercise.js';
import { confirmed } from '../../coach/exercises/solution.js';
import { LIMITS, quickLoss } from '../../coach/judge.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { OPENING_PLIES } from '../../coach/player/graphs.js';
import { drawMove, humanMoves } from '../../coach/player/humanMoves.js';
import type { SampledGame } from '../../coach/player/sample.js';
import type { Random } from '../../stats/random.js';
import { type Analysis, evalsAt, evaluate, judged } from '../reports/analysis.js';

/** A line to play forward from, and the side whose exercises are wanted. */
export interface Start {
  readonly colour: Colour;
  readonly moves: readonly Move[];
}

export interface ExerciseRequest {
  readonly count: number;
  readonly mix: Mix;
  /** Of the players who would go wrong. */
  readonly rating: number;
  readonly random: Random;
  /** Without them, the openings of the player's games, or else the first move. */
  readonly starts?: readonly Start[];
  /** Whether a position has had its exercise. */
  readonly isUsed?: (position: PositionKey) => boolean;
}

interface Search extends ExerciseRequest {
  readonly analysis: Analysis;
  readonly player: CoachedPlayer;
  readonly isWanted: (candidate: Candidate) => boolean;
}

const SHARE_FROM_GAMES = 0.2;
/** For each exercise: after so many simulated games any kind will do, and after so many the search ends. */
const GAMES_AN_EXERCISE = { byMix: 5, most: 15 };
const REAL_GAMES_AN_EXERCISE = 6;
const SCREENED_MOVES = 3;

/** The quick search weeds out most false alarms, at a sixth of the judge's cost. */
async function confirm(
  { analysis, player }: Search,
  candidate: Candidate,
): Promise<Omit<Exercise, 'isFromGame'> | undefined> {
  const { kind, likely } = candidate;
  const evals = evalsAt(analysis, QUICK_DEPTH);
  await evaluate(analysis, [likely.before, ...(kind === 'natural' ? [] : [likely.after])], QUICK_DEPTH);
  const answer = evals(likely.before.key())?.bestLine.at(0);
  const holds = kind === 'natural' ? answer === likely.move : (quickLoss(evals, likely) ?? 0) >= WRONG_LOSS;
  return answer !== undefined && holds
    ? judged(analysis, player, () => confirmed(player, candidate, answer))
    : undefined;
}

function screen({ analysis }: Search, plies: readonly Ply[]): Promise<void> {
  const boards = plies.flatMap(({ before, after }) => [before, after]);
  return evaluate(analysis, analysis.evaluator.lacking(boards, SCREENING_DEPTH), SCREENING_DEPTH);
}

/** The player keeps to their habits, and makes no mistake, or every game would soon be lost. */
async function fromSimulatedGame(search: Search, { colour, moves }: Start): Promise<Exercise | undefined> {
  const { analysis, player, rating, random, isWanted } = search;
  const evals = evalsAt(analysis, SCREENING_DEPTH);
  const level = { rating, speed: player.peerGroup.speedGroup };
  const lastPly = Math.max(OPENING_PLIES, moves.length + OPENING_PLIES / 2);
  for (let line: Line = lineOf(moves); line.length < lastPly && hasLegalMove(endOf(line)); ) {
    const board = endOf(line);
    const shares = humanMoves(player.model, level, { board, lastMoves: movesOf(line) });
    const habit = moverAt(line.length) === colour ? player.repertoire.habitsAt(board).at(0) : undefined;
    let next = nextPly(line, habit ?? drawMove(shares, random));
    if (moverAt(line.length) === colour && habit === undefined && line.length >= FIRST_PLY) {
      const previous = line[line.length - 1];
      await screen(search, [previous]);
      if (!isOpenGame(evals, previous)) return undefined;
      await screen(search, [next, ...shares.slice(0, SCREENED_MOVES).map(({ move }) => nextPly(line, move))]);
      const chances = shares.map(({ move, share }) => ({ move, chance: share }));
      const candidate = candidateIn(player.model, evals, line, chances);
      const exercise = candidate && isWanted(candidate) && (await confirm(search, candidate));
      if (exercise) return { ...exercise, isFromGame: false };
      const best = evals(board.key())?.bestLine.at(0);
      if (best !== undefined && (quickLoss(evals, next) ?? 0) >= LIMITS.mistake) next = nextPly(line, best);
    }
    line = [...line, next];
  }
  return undefined;
}

async function fromRealGame(search: Search, { colour, game }: SampledGame): Promise<Exercise | undefined> {
  const { analysis, player, isWanted } = search;
  const evals = evalsAt(analysis, SCREENING_DEPTH);
  const line = lineOf(game.moves.slice(0, OPENING_PLIES));
  for (const played of pliesBy(colour, line.slice(FIRST_PLY))) {
    const previous = line[played.index - 1];
    await screen(search, [previous, played]);
    if (!isOpenGame(evals, previous) || player.repertoire.habitsAt(played.before).length > 0) continue;
    const candidate = trickIn(player.model, evals, line.slice(0, played.index), played);
    const exercise = candidate && isWanted(candidate) && (await confirm(search, candidate));
    if (exercise) return { ...exercise, isFromGame: true };
  }
  return undefined;
}

export function startsOf({ sample }: CoachedPlayer): Start[] {
  return sample.games.map(({ colour, game }) => ({ colour, moves: openingMoves(colour, game.moves) }));
}

/** No two have the same answer. There are fewer than `count` if the engine finds too few, or stops. */
export async function makeExercises(
  analysis: Analysis,
  player: CoachedPlayer,
  request: ExerciseRequest,
): Promise<Exercise[]> {
  const { count, mix, random, isUsed } = request;
  const starts = request.starts ?? startsOf(player);
  const made: Exercise[] = [];
  const evals = evalsAt(analysis, SCREENING_DEPTH);
  let games = 0;
  const isWanted = ({ kind, likely: { before } }: Candidate): boolean =>
    !isUsed?.(before.key()) &&
    !made.some(({ answer }) => answer === evals(before.key())?.bestLine.at(0)) &&
    (games > GAMES_AN_EXERCISE.byMix * count ||
      made.filter((each) => each.kind === kind).length < mix[kind] * count);
  const search = { ...request, analysis, player, isWanted };
  const goesOn = (wanted: number): boolean =>
    made.length < wanted && analysis.evaluator.state === 'ready' && !analysis.signal?.aborted;
  const add = (exercise: Exercise | undefined): void => {
    if (exercise && !made.some(({ answer }) => answer === exercise.answer)) made.push(exercise);
  };
  const fromGames = request.starts ? 0 : Math.floor(SHARE_FROM_GAMES * count);
  for (const game of player.sample.games.slice(0, REAL_GAMES_AN_EXERCISE * fromGames))
    if (goesOn(fromGames)) add(await fromRealGame(search, game));
  for (; goesOn(count) && games < GAMES_AN_EXERCISE.most * count; games++) {
    const start = starts.at(Math.floor(random() * starts.length)) ?? { colour: moverAt(games), moves: [] };
    add(await fromSimulatedGame(search, start));
  }
  return made;
}
