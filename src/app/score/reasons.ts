import { SCAN_DEPTH } from '../../chess/evaluation.js';
import { lineOf, type Ply } from '../../chess/line.js';
import { materialFault } from '../../coach/explain/faults/material.js';
import { themesOf } from '../../coach/explain/themes.js';
import { NO_GAMES } from '../../coach/player/sample.js';
import { claimsOf, type ExplainedMove, explainLast } from '../../coach/review/lastMove.js';
import type { Game } from '../../games/game.js';
import { MODEL, type ModelScore, modelScoreOf } from '../../model/eval/scorecard.js';
import { mean } from '../../stats/describe.js';
import { type Analysis, CONFIRMING_MS, coach, evalsAt, evaluate, judged } from '../reports/analysis.js';
import {
  type DrawnPuzzle,
  drawn,
  type GameMove,
  gameId,
  isMistakeAt,
  moveIn,
  PUZZLE_TAGS,
  SCORED_PLIES,
} from './samples.js';

/** The commonest theme. */
const GUESS = 'fork';
const ALWAYS_GUESSING = `always saying "${GUESS}"`;

/** The last move of each, as the bot would explain it. */
export async function explainAll<T extends { readonly plies: readonly Ply[] }>(
  analysis: Analysis,
  items: readonly T[],
  onItem: (done: number) => void = (): void => {},
): Promise<(T & ExplainedMove)[]> {
  const player = coach(analysis, NO_GAMES);
  const all: (T & ExplainedMove)[] = [];
  for (const item of items) {
    onItem(all.length);
    const explained = await judged(analysis, player, () => explainLast(player, item.plies), {
      budgetMs: CONFIRMING_MS,
    });
    all.push({ ...item, ...explained });
  }
  return all;
}

function shareWith<T>(test: (item: T) => unknown): (items: readonly T[]) => number {
  return (items) => mean(items.map((item) => Number(Boolean(test(item)))));
}

/** Lichess's themes are not complete, so a name that it lacks need not be wrong. */
export function puzzleScores(puzzles: readonly (DrawnPuzzle & ExplainedMove)[]): ModelScore[] {
  const named = puzzles.map((puzzle) => ({
    tags: puzzle.tags,
    names: [...new Set(claimsOf(puzzle).flatMap(themesOf))],
  }));
  type Named = (typeof named)[number];
  const guessed = shareWith<Named>(({ tags }) => tags.includes(GUESS));
  return [
    ...modelScoreOf('reasons.puzzles', "Opening puzzles whose reason names one of Lichess's themes", named, {
      [MODEL]: shareWith(({ tags, names }) =>
        names.some((name) => PUZZLE_TAGS.includes(name) && tags.includes(name)),
      ),
      [ALWAYS_GUESSING]: guessed,
    }),
    ...modelScoreOf('reasons.names', 'Tactics named in those reasons that Lichess names too', named, {
      [MODEL]: (some) =>
        mean(some.flatMap(({ tags, names }) => names.map((name) => Number(tags.includes(name))))),
      [ALWAYS_GUESSING]: guessed,
    }),
  ];
}

/** Of the moves that the judge confirms as mistakes. It counts reasons, and does not say how well they teach. */
export function mistakeScores(moves: readonly ExplainedMove[]): ModelScore[] {
  const mistakes = moves
    .filter(({ judgement }) => judgement.verdict === 'mistake')
    .map((move) => ({
      hasReason: claimsOf(move).length > 0,
      isMaterial: move.mistake && materialFault(move.mistake.engineLines, move.mistake.judgement),
    }));
  return modelScoreOf('reasons.mistakes', 'Mistakes at moves 3 to 12 that get a reason', mistakes, {
    [MODEL]: shareWith(({ hasReason }) => hasReason),
    'only mate and material': shareWith(({ isMaterial }) => isMaterial),
  });
}

async function withQuickEvals(analysis: Analysis, game: Game): Promise<Game> {
  const boards = lineOf(game.moves.slice(0, SCORED_PLIES.to)).map(({ after }) => after);
  await evaluate(analysis, boards, SCAN_DEPTH);
  const evals = evalsAt(analysis, SCAN_DEPTH);
  return { ...game, evals: boards.map((board) => evals(board.key())?.centipawns ?? null) };
}

/** One from each game. Those that Lichess has analysed come first, and a quick search finds the rest. */
export async function drawMistakes(
  analysis: Analysis,
  games: readonly Game[],
  count: number,
): Promise<GameMove[]> {
  const mistakes = drawn(
    games.flatMap((game) => moveIn(game, isMistakeAt)),
    'test',
    count,
  );
  const unanalysed = games.flatMap((game) => (game.evals ? [] : { id: gameId(game), game }));
  for (const { game } of drawn(unanalysed, 'test', unanalysed.length)) {
    if (mistakes.length >= count || analysis.evaluator.state !== 'ready') break;
    mistakes.push(...moveIn(await withQuickEvals(analysis, game), isMistakeAt));
  }
  return mistakes;
}
