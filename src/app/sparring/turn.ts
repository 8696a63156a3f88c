import { endingOf } from '../../chess/ending.js';
import { JUDGING_DEPTH, QUICK_DEPTH } from '../../chess/evaluation.js';
import { boardAfter } from '../../chess/fen.js';
import { type Line, lineOf, type Ply } from '../../chess/line.js';
import { givenMove } from '../../chess/typedMove.js';
import type { ScoredGame } from '../../coach/explorer/records.js';
import { quickLoss } from '../../coach/judge.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { checkMove, type Mistake } from '../../coach/repertoire/correction.js';
import {
  isOwnTurn,
  playedOn,
  type SparringGame,
  staged,
  takenBack,
  withMove,
} from '../../coach/sparring/game.js';
import { opponentMove } from '../../coach/sparring/opponent.js';
import { leavesSomething, ownRemark, SUSPECT_LOSS } from '../../coach/sparring/remarks.js';
import type { SparringScreen } from '../../coach/sparring/screen.js';
import { sparringSummary, triedPlies } from '../../coach/sparring/summary.js';
import { type Analysis, engineState, evalsAt, evaluate, judged, unlessSlow } from '../reports/analysis.js';

export interface SparringContext {
  readonly analysis: Analysis;
  /** With their chosen moves. Most turns need none of their games, which are slow to load. */
  readonly player: CoachedPlayer;
  readonly withGames: () => CoachedPlayer;
  readonly theirGames?: readonly ScoredGame[];
}

/** `move` is a menu's number, or what was typed. */
export type SparringAction =
  | { readonly kind: 'move'; readonly move: number | string }
  | { readonly kind: 'takeBack' | 'keep' | 'end' | 'playOn' | 'quiet' };

/** Past these, the game goes on without the engine's remarks. */
const PATIENCE_MS = { move: 3000, end: 10_000 };

async function searchQuickly(analysis: Analysis, plies: readonly Ply[], ms: number): Promise<void> {
  const boards = analysis.evaluator.lacking(
    plies.flatMap(({ before, after }) => [before, after]),
    QUICK_DEPTH,
  );
  if (boards.length > 0) await unlessSlow(analysis, ms, (limited) => evaluate(limited, boards, QUICK_DEPTH));
}

/** While the member thinks, the engine does half of the work of judging their move. */
export function thinkAhead({ evaluator, owner }: Analysis, game: SparringGame): Promise<void> {
  const boards = game.stage === 'move' && !game.isQuiet ? [boardAfter(game.moves)] : [];
  return evaluator.evaluate(boards, { depth: JUDGING_DEPTH, priority: 'background', owner });
}

async function mistakeAtEnd(
  { analysis, withGames }: SparringContext,
  line: Line,
): Promise<Mistake | undefined> {
  const ply = line[line.length - 1];
  await searchQuickly(analysis, [ply], PATIENCE_MS.move);
  if ((quickLoss(evalsAt(analysis, QUICK_DEPTH), ply) ?? 0) < SUSPECT_LOSS.own) return undefined;
  const player = withGames();
  const mistake = await unlessSlow(analysis, PATIENCE_MS.move, (limited) =>
    judged(limited, player, () => checkMove(player, line.slice(0, -1), ply)),
  );
  return mistake?.judgement.verdict === 'mistake' ? mistake : undefined;
}

/** With the opponent's move, if it is their turn. */
export function answered({ player, theirGames }: SparringContext, before: SparringGame): SparringGame {
  const game = staged(before);
  return game.stage === 'end' || isOwnTurn(game)
    ? game
    : withMove(game, opponentMove(player, game, theirGames));
}

async function afterMove(
  context: SparringContext,
  game: SparringGame,
  given: number | string,
): Promise<SparringGame> {
  const board = boardAfter(game.moves);
  const move = givenMove(board, given);
  if (move === undefined) return game;
  const moved = withMove(game, move);
  const isStopped =
    moved.stage === 'move' && !game.isQuiet && (await mistakeAtEnd(context, lineOf(moved.moves)));
  return isStopped ? { ...moved, stage: 'mistake' } : answered(context, moved);
}

/** An action that does not fit the stage changes nothing. A move takes a mistake back, or plays on. */
export async function afterAction(
  context: SparringContext,
  game: SparringGame,
  action: SparringAction,
): Promise<SparringGame> {
  const { stage } = game;
  switch (action.kind) {
    case 'move':
      if (stage === 'mistake') return afterMove(context, takenBack(game), action.move);
      if (stage === 'move') return afterMove(context, game, action.move);
      return isOwnTurn(game) && !endingOf(lineOf(game.moves))
        ? afterMove(context, playedOn(game), action.move)
        : game;
    case 'takeBack':
      return stage === 'mistake' ? takenBack(game) : game;
    case 'keep':
      return stage === 'mistake' ? answered(context, game) : game;
    case 'playOn':
      return stage === 'end' ? answered(context, playedOn(game)) : game;
    case 'end':
      return { ...game, stage: 'end' };
    case 'quiet':
      return { ...game, isQuiet: !game.isQuiet };
  }
}

export async function screenOf(context: SparringContext, game: SparringGame): Promise<SparringScreen> {
  const { analysis, player, withGames } = context;
  const line = lineOf(game.moves);
  const evals = evalsAt(analysis, QUICK_DEPTH);
  if (game.stage === 'mistake')
    return { stage: 'mistake', game, line, mistake: await mistakeAtEnd(context, line) };
  if (game.stage === 'end') {
    const plies = [...line.slice(Math.max(0, game.fromPly - 1)), ...triedPlies(game, line)];
    await searchQuickly(analysis, plies, PATIENCE_MS.end);
    const whole = withGames();
    const make = (): ReturnType<typeof sparringSummary> => sparringSummary(whole, evals, game);
    const summary = await unlessSlow(analysis, PATIENCE_MS.end, (limited) => judged(limited, whole, make));
    return { stage: 'end', game, line, summary: summary ?? make() };
  }
  const last = game.isQuiet ? undefined : line.at(-1);
  if (last) await searchQuickly(analysis, [last], PATIENCE_MS.move);
  return {
    stage: 'move',
    game,
    line,
    remark: last && line.length - 2 >= game.fromPly ? ownRemark(player, evals, line.slice(0, -1)) : undefined,
    hasSomething: last !== undefined && leavesSomething(evals, last),
    engine: engineState(analysis),
  };
}
