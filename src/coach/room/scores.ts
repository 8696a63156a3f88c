import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import type { Model } from '../../model/model.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { humanMoves } from '../player/humanMoves.js';
import type { Quiz, RoomPlayer, Vote } from './room.js';

/** Lichess ratings, for those who have linked no account. They count as club players until they say. */
export const LEVELS = { beginner: 800, club: 1400, strong: 2000 };

/** What a player can expect from a position, at any level. */
const EXPECTED_POINTS = 10;
/** So that one lucky guess does not decide the round. */
const LEAST_CHANCE = 0.1;

export interface QuizScore {
  readonly player: RoomPlayer;
  readonly points: number;
  readonly found: number;
  /** Equal points share one. */
  readonly place: number;
}

export function askingTurn(at: number): number {
  return 2 * at;
}

/** For a right answer after those moves: 10 ÷ the share of players of that rating who would play one. */
export function pointsFor(
  model: Model,
  rating: number,
  moves: readonly Move[],
  right: readonly Move[],
): number {
  const shares = humanMoves(
    model,
    { rating, speed: 'rapid' },
    { board: boardAfter(moves), lastMoves: moves },
  );
  const chance = sum(shares.map(({ move, share }) => (right.includes(move) ? share : 0)));
  return Math.round(EXPECTED_POINTS / Math.max(LEAST_CHANCE, chance));
}

/** The best first. A wrong answer costs nothing, so nobody gains by keeping quiet. */
export function scoresOf(
  model: Model,
  { lines, marks }: Quiz,
  players: readonly RoomPlayer[],
  votes: readonly Vote[],
): QuizScore[] {
  const scored = players.map((player) => {
    const own = votes.filter(({ userId }) => userId === player.userId);
    const won = marks.flatMap(({ right }, at) =>
      own.some(({ turn, move }) => turn === askingTurn(at) && right.includes(move))
        ? pointsFor(model, player.rating ?? LEVELS.club, lines[at].slice(0, -1), right)
        : [],
    );
    return { player, points: sum(won), found: won.length };
  });
  return rankBy(scored, ({ points }) => points).map((score, _, all) => ({
    ...score,
    place: 1 + all.findIndex(({ points }) => points === score.points),
  }));
}
