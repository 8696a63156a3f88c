import { problemOf } from '../../base/problem.js';
import { COLOURS } from '../../chess/colour.js';
import { lineOf } from '../../chess/line.js';
import { readGameFile } from '../../games/files.js';
import { detachedGame, type Game } from '../../games/game.js';
import { admit } from '../../games/usable.js';
import { Corpus } from '../../model/corpus/corpus.js';
import type { Source } from '../../model/corpus/source.js';
import { moveScores } from '../../model/eval/moves.js';
import type { ModelScore, PartScores, PublicScores } from '../../model/eval/scorecard.js';
import type { Model } from '../../model/model.js';
import { STRONG_RATING } from '../../model/plans/samples.js';
import type { Analysis } from '../reports/analysis.js';
import { madePlanScores, PLANNED_GAME_PLIES } from './plans.js';
import { drawMistakes, explainAll, mistakeScores, puzzleScores } from './reasons.js';
import { type DrawnPuzzle, drawPuzzles, hasNamedTactic } from './samples.js';

export interface ScoreRequest {
  readonly dump: string;
  readonly puzzles?: string;
  readonly maxGames: number;
  readonly maxPuzzles: number;
  readonly maxMistakes: number;
  readonly onProgress: (what: 'game' | 'puzzle' | 'mistake', done: number, all: number) => void;
}

/** The rest of the dump is not read, so its first megabytes are as good as the whole. */
async function firstGames({ dump, maxGames, onProgress }: ScoreRequest): Promise<Game[]> {
  const games: Game[] = [];
  try {
    for await (const batch of readGameFile(dump)) {
      for (const game of batch) if (admit(game, {})) games.push(detachedGame({ ...game, clocks: undefined }));
      if (games.length >= maxGames) break;
      onProgress('game', games.length, maxGames);
    }
  } catch (error) {
    const problem = problemOf(error);
    if (problem?.kind !== 'unreadableFile' || problem.cause !== 'damaged' || games.length === 0) throw error;
  }
  return games.slice(0, maxGames);
}

function partWith(
  part: PartScores['part'],
  scores: readonly ModelScore[],
  lack: PartScores['lack'] = 'tooFew',
  isFittedOn: boolean = false,
): PartScores {
  return { part, scores, isFittedOn, lack: scores.length === 0 ? lack : undefined };
}

function modelParts({ moves, plans, sources, refreshed }: Model, games: readonly Game[]): PartScores[] {
  const corpus = new Corpus();
  corpus.add('the dump', games);
  const isAmong = (fitted: readonly Source[]): boolean => fitted.some((source) => corpus.hasRead(source));
  const strong = games
    .filter(({ players }) => COLOURS.every((colour) => (players[colour].rating ?? 0) >= STRONG_RATING))
    .map((game) => game.moves)
    .filter(({ length }) => length >= PLANNED_GAME_PLIES);
  return [
    moves
      ? partWith('moves', moveScores(moves, corpus.games.table()), 'tooFew', isAmong(moves.sources))
      : partWith('moves', [], 'notInModel'),
    plans
      ? partWith('plans', madePlanScores(plans, strong), 'tooFew', isAmong(refreshed?.plans ?? sources))
      : partWith('plans', [], 'notInModel'),
  ];
}

async function reasonParts(
  analysis: Analysis,
  { maxMistakes, onProgress }: ScoreRequest,
  games: readonly Game[],
  puzzles: readonly DrawnPuzzle[] | undefined,
): Promise<PartScores[]> {
  const solved = await explainAll(analysis, puzzles ?? [], (done) =>
    onProgress('puzzle', done, puzzles?.length ?? 0),
  );
  const mistakes = await drawMistakes(analysis, games, maxMistakes);
  const explained = await explainAll(
    analysis,
    mistakes.map(({ moves }) => ({ plies: lineOf(moves) })),
    (done) => onProgress('mistake', done, mistakes.length),
  );
  return [
    partWith('puzzles', puzzleScores(solved), puzzles ? 'tooFew' : 'noPuzzles'),
    partWith('mistakes', mistakeScores(explained)),
  ];
}

/** The model as it is, with nothing refitted, on files that anybody can download. */
export async function scoreOnDump(analysis: Analysis, request: ScoreRequest): Promise<PublicScores> {
  const games = await firstGames(request);
  const puzzles =
    request.puzzles === undefined
      ? undefined
      : await drawPuzzles(request.puzzles, 'test', request.maxPuzzles, hasNamedTactic);
  const hasEngine = (): boolean => analysis.evaluator.state === 'ready';
  const reasons = hasEngine() ? await reasonParts(analysis, request, games, puzzles) : [];
  // An engine that stopped on the way would leave reasons out, and lower the figures.
  const unscored = (['puzzles', 'mistakes'] as const).map((part) => partWith(part, [], 'noEngine'));
  return {
    games: games.length,
    parts: [...modelParts(analysis.model(), games), ...(hasEngine() ? reasons : unscored)],
  };
}
