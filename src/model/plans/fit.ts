import { BLACK, WHITE } from '../../chess/piece.js';
import { type Random, seededRandom } from '../../stats/random.js';
import { type GameTable, playerGameAt, TABLE_PLIES } from '../corpus/table.js';
import { PlanNetwork } from './network.js';
import { PLAN_HORIZON, type PlanModel } from './plans.js';
import { countMoves } from './routes.js';
import { type PlanSample, sampleOf, strongGames } from './samples.js';

const SEED = 4;
/** With fewer, a model is better served by the default's plans. */
export const MIN_PLAN_GAMES = 5000;
const SAMPLES_A_GAME = 5;
const MOST_SAMPLES = 1_600_000;
const MOST_COUNTED_SAMPLES = 150_000;
const STARTING_RATE = 0.012;
const FIRST_PLY = 2;
const SHORTEST_HORIZON = 4;

/**
 * The table ends at move 16, so a position after move 8 has less than the full horizon. Earlier ones are cut
 * short at random too, from which the network learns what the missing moves would add.
 */
function* drawSamples(
  games: GameTable,
  count: number,
  random: Random,
): Generator<[PlanSample, horizon: number]> {
  const between = (least: number, most: number): number => least + Math.floor(random() * (most - least + 1));
  for (let drawn = 0; drawn < count; drawn++) {
    const { moves } = playerGameAt(games, between(0, games.size - 1), 'white');
    // Later positions vary more, and are where a plan is wanted.
    const lastPly = TABLE_PLIES - 2 * SHORTEST_HORIZON;
    const ply = Math.max(between(FIRST_PLY, lastPly), between(FIRST_PLY, lastPly));
    const wanted = random() < 0.75 ? PLAN_HORIZON : between(SHORTEST_HORIZON, PLAN_HORIZON);
    const horizon = Math.min(wanted, (moves.length - ply) >> 1);
    if (horizon >= SHORTEST_HORIZON)
      yield [sampleOf(moves, ply, random() < 0.5 ? WHITE : BLACK, horizon), horizon];
  }
}

function* withoutHorizons(samples: Iterable<[PlanSample, number]>): Generator<PlanSample> {
  for (const [sample] of samples) yield sample;
}

/** Nothing if the table has too few strong players' games. */
export function fitPlans(table: GameTable): PlanModel | undefined {
  const games = strongGames(table);
  if (games.size < MIN_PLAN_GAMES) return undefined;
  const random = seededRandom(SEED);
  const count = Math.min(MOST_SAMPLES, SAMPLES_A_GAME * games.size);
  const moves = countMoves(
    withoutHorizons(drawSamples(games, Math.min(count, MOST_COUNTED_SAMPLES), random)),
  );
  if (moves.length === 0) return undefined;
  const network = new PlanNetwork(moves, random);
  let learnt = 0;
  for (const [sample, horizon] of drawSamples(games, count, random))
    network.learn(sample, horizon, STARTING_RATE * (1 - learnt++ / count));
  return { games: games.size, ...network.weights() };
}
