import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import type { Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import type { CoachedPlayer } from './coachedPlayer.js';
import type { PlayerChoice, PlayerPosition } from './graphs.js';
import { humanMoves, type MoveShare } from './humanMoves.js';

export interface MoveChance {
  readonly move: Move;
  readonly chance: number;
}

type Experience = Pick<CoachedPlayer, 'graphs' | 'popular'>;
type Level = Pick<CoachedPlayer, 'model' | 'peerGroup'>;

/** The peers' moves count for this many of the player's own games, since opponents are much alike. */
const PEER_PRIOR_GAMES = 100;
/** Where the peers have no table, this many games stand for the replies that have not been met yet. */
const UNSEEN_GAMES = 1;
/** The model knows less of one position than a table does. */
const MODEL_PRIOR_GAMES = 10;
const LEAST_MODELLED_SHARE = 0.03;
/** A player changes their own moves faster than their opponents do. */
const HALF_LIFE_VISITS = 20;

/** Every legal move, at the player's rating and speed. It goes without the last moves, so that move orders agree. */
export function movesAtLevel({ model, peerGroup }: Level, board: Board): MoveShare[] {
  const { rating, speedGroup: speed } = peerGroup;
  return humanMoves(model, { rating, speed }, { board, lastMoves: [] });
}

/** The moves that the player has met, on top of `weight` games that are shared out as `prior` says. */
function withMovesMet(
  position: PlayerPosition | undefined,
  prior: readonly MoveShare[],
  weight: number,
): MoveChance[] {
  const games = new Map(prior.map(({ move, share }) => [move, weight * share]));
  for (const { move, sources } of position?.choices ?? [])
    games.set(move, (games.get(move) ?? 0) + sources.length);
  const total = weight + sum(position?.choices.map(({ sources }) => sources.length) ?? []);
  return rankBy(games, ([, count]) => count).map(([move, count]) => ({ move, chance: count / total }));
}

/** As `replyChances`, by games alone. */
export function countedReplies({ graphs, popular }: Experience, colour: Colour, board: Board): MoveChance[] {
  const ofPeers = popular.peers(board)?.moves;
  return withMovesMet(graphs[colour].at(board), ofPeers ?? [], ofPeers ? PEER_PRIOR_GAMES : UNSEEN_GAMES);
}

/**
 * What the opponents of that colour will play, by the player's own games and their peers', for whom the model stands
 * in where their table runs out. Likeliest first.
 */
export function replyChances(player: Experience & Level, colour: Colour, board: Board): MoveChance[] {
  if (player.popular.peers(board)) return countedReplies(player, colour, board);
  const likely = movesAtLevel(player, board).filter(({ share }) => share >= LEAST_MODELLED_SHARE);
  return withMovesMet(player.graphs[colour].at(board), likely, MODEL_PRIOR_GAMES);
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
    return countedReplies(experience, colour, before).find((each) => each.move === move)?.chance ?? 0;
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
