import { Failure } from '../../base/problem.js';
import { opposite } from '../../chess/colour.js';
import type { GameSide, Sample } from '../../coach/player/sample.js';
import { type Review, requireReviewable, reviewOf } from '../../coach/review/review.js';
import { type Game, playerId } from '../../games/game.js';
import { chesscomId } from '../../games/pgn/tags.js';
import { hashText } from '../../stats/random.js';
import { type Analysis, analyseGames, coach, engineState, judged, withEvals } from './analysis.js';

/** A game, and the reviewed side's other games, which hold their habits. */
export interface Reviewed {
  readonly side: GameSide;
  readonly sample: Sample;
}

/** Throws what kept some of the games away, if anything did. */
export function requireAllGames({ shortfall }: Sample): void {
  if (shortfall && shortfall.kind !== 'stillLoading')
    throw new Failure({ kind: shortfall.kind, site: shortfall.site });
}

function lastGameIn(sample: Sample): Reviewed {
  const { name, lastFinished: side } = sample;
  // The newest stored game may not be the last one played.
  requireAllGames(sample);
  if (!side) throw new Failure({ kind: 'tooFewGames', name, usable: 0, needed: 1, skipped: 0 });
  return { side, sample };
}

const GAME_NUMBER = /^[1-9]\d{0,2}$/;

export function isGameNumber(typed: string): boolean {
  return GAME_NUMBER.test(typed.trim());
}

/** By its number from the last, its link, or a part of the opponent's name. */
export function findGameIn(sample: Sample, typed: string): Reviewed | undefined {
  const { games } = sample;
  const text = playerId(typed);
  const isLinked = ({ game }: GameSide): boolean =>
    game.id !== undefined && (game.id === chesscomId(typed) || typed.includes(`lichess.org/${game.id}`));
  const isAgainst = ({ game, colour }: GameSide): boolean =>
    playerId(game.players[opposite(colour)].name ?? '').includes(text);
  const side = isGameNumber(text)
    ? games.at(Number(text) - 1)
    : (games.find(isLinked) ?? games.find(isAgainst));
  return side && { side, sample };
}

/** Without `typed`, the last. */
export function gameIn(sample: Sample, typed: string | undefined): Reviewed {
  if (typed === undefined) return lastGameIn(sample);
  const reviewed = findGameIn(sample, typed);
  if (reviewed) return reviewed;
  requireAllGames(sample);
  throw new Failure({ kind: 'gameNotAmong', typed, games: sample.games.length });
}

/** Short enough for a button, and the same wherever the game comes from. */
export function gameMark({ moves }: Game): string {
  return hashText(moves.join()).toString(36);
}

export function gameMarked(sample: Sample, mark: string): Reviewed | undefined {
  const side = [sample.lastFinished ?? [], sample.games].flat().find(({ game }) => gameMark(game) === mark);
  return side && { side, sample };
}

/** `onDraft` gets what can be said at once, if the engine has to work first. */
export async function review(
  analysis: Analysis,
  { side, sample }: Reviewed,
  onDraft: (draft: Review) => void,
): Promise<Review> {
  requireReviewable(side.game);
  const player = coach(analysis, sample);
  await analyseGames(analysis, [side.game], () => onDraft(reviewOf(player, side, 'working')));
  const analysed = { ...side, game: withEvals(analysis, side.game) };
  return judged(analysis, player, () => reviewOf(player, analysed, engineState(analysis)));
}
