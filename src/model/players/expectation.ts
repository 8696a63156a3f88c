import { z } from 'zod';
import { round } from '../../stats/describe.js';
import { fitLogistic, Observations, sigmoid } from '../../stats/logistic.js';
import { type GameTable, playerGameAt } from '../corpus/table.js';
import type { PlayerGame } from './playerGame.js';

/** Corrections to Elo's formula, in logits. */
export const expectationSchema = z.object({ whiteEdge: z.number(), gapWeight: z.number() });

export type Expectation = z.infer<typeof expectationSchema>;

/** Elo's logit; an unknown rating counts as an equal one. */
function eloLogit({ rating, opponentRating }: PlayerGame): number {
  return rating === undefined || opponentRating === undefined
    ? 0
    : (Math.LN10 * (rating - opponentRating)) / 400;
}

/** What the rating gap alone predicts: one half between equals, whatever the colour. */
export function pointsByRating({ gapWeight }: Expectation, playerGame: PlayerGame): number {
  return sigmoid(gapWeight * eloLogit(playerGame));
}

/** What the rating gap and the colour predict. */
export function expectedPoints({ whiteEdge, gapWeight }: Expectation, playerGame: PlayerGame): number {
  return sigmoid(gapWeight * eloLogit(playerGame) + (playerGame.colour === 'white' ? whiteEdge : -whiteEdge));
}

const SAMPLE_GAMES = 200_000;

export function fitExpectation(table: GameTable): Expectation {
  const games = new Observations(2, SAMPLE_GAMES);
  for (let row = 0; row < table.size; row += Math.ceil(table.size / SAMPLE_GAMES)) {
    const playerGame = playerGameAt(table, row, 'white');
    games.add([1, eloLogit(playerGame)], playerGame.points);
  }
  const [whiteEdge, gapWeight] = fitLogistic(games);
  // Without ratings in the games there is nothing to correct Elo by.
  return { whiteEdge: round(whiteEdge, 4), gapWeight: round(gapWeight, 4) || 1 };
}
