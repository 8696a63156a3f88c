import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import type { Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import type { CoachedPlayer } from './coachedPlayer.js';
import type { PlayerChoice, PlayerPosition } from './graphs.js';

export interface MoveChance {
  readonly move: Move;
  readonly chance: number;
}

type Experience = Pick<CoachedPlayer, 'graphs' | 'popular'>;

/** The peers' moves count for this many of the player's own games, since opponents are much alike. */
const PEER_PRIOR_GAMES = 100;
/** Where the peers have no table, this many games stand for the replies that have not been met yet. */
const UNSEEN_GAMES = 1;
/** A player changes their own moves faster than their opponents do. */
const HALF_LIFE_VISITS = 20;

/** What the opponents of that colour will play, by the player's own games and their peers'. Likeliest first. */
export function replyChances({ graphs, popular }: Experience, colour: Colour, board: Board): MoveChance[] {
  const met = graphs[colour].at(board)?.choices ?? [];
  const ofPeers = popular.peers(board)?.moves;
  const games = new Map(ofPeers?.map(({ move, share }) => [move, PEER_PRIOR_GAMES * share]));
  for (const { move, sources } of met) games.set(move, (games.get(move) ?? 0) + sources.length);
  const total = sum(games.values()) + (ofPeers ? 0 : UNSEEN_GAMES);
  return rankBy(games, ([, count]) => count).map(([move, count]) => ({ move, chance: count / total }));
}

/** The player's visits to the position, and those of them with that move, the later weighing more. */
export function recentVisits(
  { sources }: PlayerPosition,
  choice: PlayerChoice | undefined,
  halfLife: number,
): { readonly all: number; readonly chosen: number } {
  const weights = sources.map((_, age) => 0.5 ** (age / halfLife));
  const chosen = new Set(choice?.sources);
  return { all: sum(weights), chosen: sum(weights.filter((_, age) => chosen.has(sources[age]))) };
}

function chanceOfPly(experience: Experience, colour: Colour, { before, move, index }: Ply): number {
  if (moverAt(index) !== colour)
    return replyChances(experience, colour, before).find((each) => each.move === move)?.chance ?? 0;
  const position = experience.graphs[colour].at(before);
  if (!position) return 0;
  const choice = position.choices.find((each) => each.move === move);
  const { all, chosen } = recentVisits(position, choice, HALF_LIFE_VISITS);
  return chosen / all;
}

/**
 * That the position comes in the next game with that colour. Counting its games would favour those that came
 * often by luck, so this multiplies the chances of the moves that lead to it, and adds the other move orders.
 */
export function chanceOfPosition(
  experience: Experience,
  { board, line, lineCount, sources }: PlayerPosition,
): number {
  const byUsualOrder = line.reduce(
    (chance, ply) => chance * chanceOfPly(experience, board.colourToMove, ply),
    1,
  );
  return (byUsualOrder * sources.length) / lineCount;
}
