import { playerId } from '../../games/game.js';
import { hashText } from '../../stats/random.js';
import { fitHabits, fitScales } from '../build/parts.js';
import { careers } from '../corpus/careers.js';
import { dayOf, type Filters, FOLDS } from '../corpus/filters.js';
import { dayAt, filterTable, type GameTable, type Pool } from '../corpus/table.js';
import { windowsOf } from './adoption.js';
import { type Observation, observe, REGULAR_GAMES } from './observations.js';
import { fitControls } from './ratings.js';

const FOLD_SEED = 2;

/** Refits on one pool's games without a fifth of its regular players, and observes that fifth. */
export function observeFold(games: GameTable, pool: Pool, filters: Filters, fold: number): Observation[] {
  const windows = filters.windows[pool];
  const isInFold = (player: number): boolean =>
    !filters.holdsOutPlayers || hashText(playerId(games.names[player]), FOLD_SEED) % FOLDS === fold;
  const tested = new Set<number>();
  for (const { player, playerGames } of careers(games, REGULAR_GAMES, isInFold)) {
    if (pool === 'online' || windowsOf(windows, playerGames)) tested.add(player);
  }
  if (tested.size === 0) return [];

  // A tested player's games leave the fit altogether, from their opponents' rows too.
  const isUnseen = (row: number): boolean =>
    !tested.has(games.players[2 * row]) && !tested.has(games.players[2 * row + 1]);
  const training = filters.holdsOutPlayers ? filterTable(games, isUnseen) : games;
  if (training.size === 0) return [];
  const endDay = windows.after?.from === undefined ? undefined : dayOf(windows.after.from);
  const past =
    endDay === undefined
      ? training
      : filterTable(training, (row) => (dayAt(training.cells, row) ?? 0) < endDay);
  const subject = {
    population: fitHabits(past, filters.networks[pool]),
    ...(pool === 'online' && {
      scales: fitScales(training, filters),
      controls: fitControls(training, filters),
    }),
  };
  return Array.from(
    careers(games, REGULAR_GAMES, (player) => tested.has(player)),
    (career) => observe(subject, filters, pool, career),
  );
}
