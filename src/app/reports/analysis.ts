import { untilAborted, withTimeLimit } from '../../base/abort.js';
import { Failure, isFailure } from '../../base/problem.js';
import type { Priority } from '../../base/queue.js';
import { flatMapSteps } from '../../base/steps.js';
import type { Board } from '../../chess/board.js';
import {
  type Centipawns,
  DEEPER_DEPTH,
  type EvalSource,
  JUDGING_DEPTH,
  SCAN_DEPTH,
} from '../../chess/evaluation.js';
import { keysAfter } from '../../chess/fen.js';
import { lineOf } from '../../chess/line.js';
import type { Judge } from '../../coach/judge.js';
import { type CoachedPlayer, coachedPlayer, type Knowledge } from '../../coach/player/coachedPlayer.js';
import type { EngineState, Sample, SampledGame } from '../../coach/player/sample.js';
import { boardsToScan, scanSteps } from '../../coach/player/scan.js';
import type { ChosenMoves } from '../../coach/repertoire/chosenMoves.js';
import type { Evaluator } from '../../engine/evaluator.js';
import type { Game } from '../../games/game.js';
import type { Model } from '../../model/model.js';
import { modelEvals } from '../../model/tree/vetting.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';

/** What a use case needs in order to give advice. */
export interface Analysis {
  readonly model: () => Model;
  readonly evaluator: Evaluator;
  readonly signal?: AbortSignal;
  /** Told when the asker has to wait for the engine. */
  readonly onEngineWait?: () => void;
  /** Without it, somebody is waiting. */
  readonly priority?: Priority;
  /** The member whose share of each queue the work uses. */
  readonly owner?: string;
  /** The work ends with `EngineNeeded` where it would wait for a search. */
  readonly isWithoutSearches?: boolean;
  /** What the asker has chosen, as far as it holds for that player. */
  readonly chosenMovesOf?: (name: string) => ChosenMoves;
}

export class EngineNeeded extends Error {}

/** Sigman et al.'s depth, for whole games. */
const GAME_DEPTH = 8;
const BUDGET_MS = 20_000;
/** For a whole list of findings, or a book. */
export const CONFIRMING_MS: number = 5 * 60_000;
/** New evals can change which positions a report names, and those may need evals in turn. */
const MAX_ROUNDS = 20;

export function coach(
  { model, evaluator, chosenMovesOf }: Analysis,
  sample: Sample,
  given: Pick<Knowledge, 'chosen' | 'judge'> = {},
): CoachedPlayer {
  return coachedPlayer(model(), sample, {
    engineEvals: (position) => evaluator.stored(position, JUDGING_DEPTH),
    // Without an engine no deeper search can come, so the judge is not to wait for one.
    deeperEvals:
      evaluator.state === 'absent' ? undefined : (position) => evaluator.stored(position, DEEPER_DEPTH),
    scanEvals: (position) => evaluator.stored(position, SCAN_DEPTH),
    chosen: given.chosen ?? chosenMovesOf?.(sample.name),
    judge: given.judge,
  });
}

export function evalsAt({ evaluator }: Analysis, depth: number): EvalSource {
  return (position) => evaluator.stored(position, depth);
}

export function engineState({ evaluator: { state } }: Analysis): EngineState {
  return state === 'ready' ? undefined : state;
}

function isPastDeadline({ signal }: Analysis): boolean {
  return isFailure(signal?.reason, 'pastDeadline');
}

/** At the command's deadline, a report is still worth sending with the evals that there are. */
export async function evaluate(
  { evaluator, signal, owner, priority = 'command', isWithoutSearches }: Analysis,
  boards: Iterable<Board>,
  depth: number,
  budgetMs?: number,
): Promise<void> {
  if (isWithoutSearches) throw new EngineNeeded();
  await evaluator.evaluate(boards, { depth, budgetMs, priority, owner, signal }).catch((error: unknown) => {
    if (!isFailure(error, 'pastDeadline')) throw error;
  });
}

/** Nothing if the engine keeps the work waiting for longer than that. */
export function unlessSlow<T>(
  analysis: Analysis,
  ms: number,
  work: (limited: Analysis) => Promise<T>,
): Promise<T | undefined> {
  const reason = new Failure({ kind: 'pastDeadline' });
  return withTimeLimit({ ms, reason, outer: analysis.signal }, (signal) =>
    untilAborted(work({ ...analysis, signal }), signal),
  ).catch((error: unknown) => {
    if (error !== reason) throw error;
    return undefined;
  });
}

interface JudgingOptions {
  readonly budgetMs?: number;
  readonly maxRounds?: number;
  /** Told before each round of searches. */
  readonly onRound?: () => unknown;
}

/** The deeper searches come last, since the others may show that they are not needed. */
function nextSearches(evaluator: Evaluator, judge: Judge): { boards: Board[]; depth: number } {
  const boards = evaluator.lacking(judge.lacking, JUDGING_DEPTH);
  return boards.length > 0
    ? { boards, depth: JUDGING_DEPTH }
    : { boards: evaluator.lacking(judge.lackingDeeper, DEEPER_DEPTH), depth: DEEPER_DEPTH };
}

/** Whether the engine has nothing to add to the advice that was last made for that player. */
export function isJudged({ evaluator }: Analysis, { judge }: CoachedPlayer): boolean {
  return nextSearches(evaluator, judge).boards.length === 0;
}

/** Makes the advice, has the engine search what the judge lacked for it, and makes it again. */
export async function judged<T>(
  analysis: Analysis,
  { judge }: CoachedPlayer,
  make: () => T | Promise<T>,
  { budgetMs = BUDGET_MS, maxRounds = MAX_ROUNDS, onRound }: JudgingOptions = {},
): Promise<T> {
  const endMs = performance.now() + budgetMs;
  for (let round = 0; ; round++) {
    judge.forgetLacking();
    const advice = await make();
    const { boards, depth } = nextSearches(analysis.evaluator, judge);
    if (boards.length === 0 || round === maxRounds || performance.now() > endMs || isPastDeadline(analysis))
      return advice;
    if (round === 0) analysis.onEngineWait?.();
    await onRound?.();
    await evaluate(analysis, boards, depth, endMs - performance.now());
    await yieldToEventLoop();
  }
}

/** How far the engine has come with the games' openings. Once all are scanned, it confirms what it has found. */
export interface ScanProgress {
  readonly scanned: number;
  readonly games: number;
}

/** Has the engine scan the openings of those games that lack it. `onGame` is told before each, and may end the work by throwing. */
export async function scanOpenings(
  analysis: Analysis,
  { scansWithLines }: CoachedPlayer,
  games: readonly SampledGame[],
  onGame: (progress: ScanProgress) => unknown,
): Promise<void> {
  const { evaluator } = analysis;
  if (evaluator.state !== 'ready') return;
  const scanned = new Set((await inSteps(scanSteps(scansWithLines, games))).map(({ sampled }) => sampled));
  for (const [i, { game }] of games.filter((each) => !scanned.has(each)).entries()) {
    if (evaluator.state !== 'ready' || isPastDeadline(analysis)) return;
    await onGame({ scanned: scanned.size + i, games: games.length });
    await evaluate(analysis, boardsToScan(game), SCAN_DEPTH);
  }
}

/** With its own evals, or else with the model's and the engine's, if every position has one. */
export function withEvals<T extends Game>({ model, evaluator }: Analysis, game: T): T {
  if (game.evals) return game;
  const firstLayer = modelEvals(model());
  const evals: Centipawns[] = [];
  // From the end, where a game that has not been analysed shows it at once.
  for (const position of keysAfter(game.moves).reverse()) {
    const found = firstLayer(position) ?? evaluator.stored(position, GAME_DEPTH);
    if (!found) return game;
    evals.push(found.centipawns);
  }
  return { ...game, evals: evals.reverse() };
}

/** In order, until the time budget is spent. `onStart` is told first, if there is anything to do. */
export async function analyseGames(
  analysis: Analysis,
  games: readonly Game[],
  onStart: () => unknown,
): Promise<void> {
  const { model, evaluator } = analysis;
  if (evaluator.state !== 'ready') return;
  const unanalysed = await inSteps(
    flatMapSteps(games, (game) => (withEvals(analysis, game).evals ? [] : [game])),
  );
  if (unanalysed.length === 0) return;
  await onStart();
  const firstLayer = modelEvals(model());
  function* boards(): Generator<Board> {
    for (const { moves } of unanalysed)
      for (const { after } of lineOf(moves)) if (!firstLayer(after.key())) yield after;
  }
  await evaluate(analysis, boards(), GAME_DEPTH, BUDGET_MS);
}
