import type { PositionKey } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { type EvalSource, JUDGING_DEPTH, QUICK_DEPTH, SCREENING_DEPTH } from '../../chess/evaluation.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import { endOf, type Line, lineOf, movesOf, nextPly, type Ply, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import {
  candidateIn,
  candidateWith,
  type ExerciseCandidate,
  exerciseBy,
  FIRST_PLY,
  isUndecided,
  isWrong,
  LEAST_SHARE,
  soundAmong,
} from '../../coach/exercises/candidate.js';
import { type Exercise, type ExerciseKind, type Mix, openingMoves } from '../../coach/exercises/exercise.js';
import { type Solution, withSolution } from '../../coach/exercises/solution.js';
import { isError } from '../../coach/judge.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { OPENING_PLIES } from '../../coach/player/graphs.js';
import { drawMove, humanMoves } from '../../coach/player/humanMoves.js';
import type { SampledGame } from '../../coach/player/sample.js';
import { drawWeighted, type Random } from '../../stats/random.js';
import { type Analysis, evalsAt, evaluate } from '../reports/analysis.js';

/** A line to play forward from, and the side whose exercises are wanted. */
export interface Start {
  readonly colour: Colour;
  readonly moves: readonly Move[];
}

interface ExerciseRequest {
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
  readonly isWanted: (exercise: Pick<Exercise, 'kind' | 'answer'>) => boolean;
}

const SHARE_FROM_GAMES = 0.2;
/** For each exercise: after so many simulated games any trick will do, and after so many the search ends. */
const GAMES_AN_EXERCISE = { byMix: 3, most: 15 };
const REAL_GAMES_AN_EXERCISE = 4;

/** The position at the judging depth. A tempting move loses so much that the quick search is enough to show why. */
function exerciseEvals(analysis: Analysis): EvalSource {
  const [deep, quick] = [JUDGING_DEPTH, QUICK_DEPTH].map((depth) => evalsAt(analysis, depth));
  return (position) => deep(position) ?? quick(position);
}

/** From stored evals, so it waits for nothing. */
export function solved(analysis: Analysis, exercise: Exercise): Solution {
  return withSolution(analysis.model(), exerciseEvals(analysis), exercise);
}

/** Each search is deeper than the last, and is made only if the exercise has held so far. The last two must agree on the answer. */
async function confirm(
  { analysis, player, isWanted, isUsed }: Search,
  candidate: ExerciseCandidate,
): Promise<Omit<Exercise, 'isFromGame'> | undefined> {
  const { model, judge, repertoire } = player;
  const { before, after } = candidate.likely;
  const wantedBy = (evals: EvalSource): ReturnType<typeof exerciseBy> => {
    const exercise = exerciseBy(model, evals, candidate);
    return exercise && isWanted(exercise) ? exercise : undefined;
  };
  const screened = !isUsed?.(before.key()) && wantedBy(evalsAt(analysis, SCREENING_DEPTH));
  if (!screened) return undefined;
  await evaluate(analysis, screened.kind === 'natural' ? [before] : [before, after], QUICK_DEPTH);
  const quick = wantedBy(evalsAt(analysis, QUICK_DEPTH));
  if (!quick) return undefined;
  await evaluate(analysis, [before], JUDGING_DEPTH);
  // Every screen names one move, so an exercise has no other than the repertoire's.
  const isAgreed = [judge.bestMoves(before).at(0), judge.tentatively(() => repertoire.moveAt(before))].every(
    (move) => move === quick.answer,
  );
  const exercise = isAgreed ? wantedBy(exerciseEvals(analysis)) : undefined;
  if (exercise?.kind !== 'punish') return exercise;
  // The question calls the opponent's move a mistake, which is for the judge to say.
  const previous = candidate.line[candidate.line.length - 1];
  await evaluate(analysis, [previous.before], JUDGING_DEPTH);
  return isError(judge.tentatively(() => judge.judge(previous))) ? exercise : undefined;
}

function screen({ analysis }: Search, plies: readonly Ply[]): Promise<void> {
  const boards = plies.flatMap(({ before, after }) => [before, after]);
  return evaluate(analysis, analysis.evaluator.lacking(boards, SCREENING_DEPTH), SCREENING_DEPTH);
}

/** The player keeps to their habits, and makes no mistake, or every game would soon be lost. */
async function fromSimulatedGame(search: Search, { colour, moves }: Start): Promise<Exercise | undefined> {
  const { analysis, player, rating, random } = search;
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
      if (!isUndecided(evals, previous)) return undefined;
      const likely = shares.filter(({ share }) => share >= LEAST_SHARE);
      await screen(
        search,
        likely.map(({ move }) => nextPly(line, move)),
      );
      const candidate = candidateIn(evals, line, shares);
      const exercise = candidate && (await confirm(search, candidate));
      if (exercise) return { ...exercise, isFromGame: false };
      const sound = soundAmong(evals, line, shares);
      if (sound.length > 0) next = nextPly(line, drawWeighted(random, sound, ({ share }) => share).move);
    }
    line = [...line, next];
  }
  return undefined;
}

async function fromRealGame(search: Search, { colour, game }: SampledGame): Promise<Exercise | undefined> {
  const { analysis, player } = search;
  const evals = evalsAt(analysis, SCREENING_DEPTH);
  const line = lineOf(game.moves.slice(0, OPENING_PLIES));
  for (const played of pliesBy(colour, line.slice(FIRST_PLY))) {
    const previous = line[played.index - 1];
    await screen(search, [previous, played]);
    if (!isUndecided(evals, previous) || player.repertoire.habitsAt(played.before).length > 0) continue;
    const exercise =
      isWrong(evals, played) &&
      (await confirm(search, candidateWith(evals, line.slice(0, played.index), played)));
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
  const { count, mix, random } = request;
  const starts = request.starts ?? startsOf(player);
  const made: Exercise[] = [];
  let games = 0;
  const isWanted: Search['isWanted'] = ({ kind, answer }) => {
    const countOf = (wanted: ExerciseKind): number => made.filter((each) => each.kind === wanted).length;
    // Or the answer to "Is it safe?" would mostly be yes.
    const isBalanced = kind !== 'natural' || countOf('natural') <= countOf('safety');
    const hasRoom = countOf(kind) < mix[kind] * count && isBalanced;
    const isLate = games > GAMES_AN_EXERCISE.byMix * count && kind !== 'natural';
    return (hasRoom || isLate) && !made.some((each) => each.answer === answer);
  };
  const search = { ...request, analysis, player, isWanted };
  const goesOn = (wanted: number): boolean =>
    made.length < wanted && analysis.evaluator.state === 'ready' && !analysis.signal?.aborted;
  const add = (exercise: Exercise | undefined): void => {
    if (exercise) made.push(exercise);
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
