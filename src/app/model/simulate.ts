import { HOUR_MS } from '../../base/time.js';
import type { Board } from '../../chess/board.js';
import { byColour, type Colour, moverAt, opposite } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import { hasLegalMove, legalMoves } from '../../chess/legalMoves.js';
import type { Move } from '../../chess/move.js';
import { classify } from '../../chess/replay.js';
import { drawMove, humanMoves } from '../../coach/player/humanMoves.js';
import type { Game } from '../../games/game.js';
import type { TimeControl } from '../../games/timeControl.js';
import type { Model } from '../../model/model.js';
import { popularAmong, wideningCohorts } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { round } from '../../stats/describe.js';
import { range } from '../../stats/group.js';
import { drawNormal, drawWeighted, hashText, type Random, seededRandom } from '../../stats/random.js';

/** Somebody who does not exist, for the demo and for tests. */
export interface SimulatedPlayer {
  readonly name: string;
  readonly rating: number;
  /** Their time on opening moves, as a multiple of their opponents'. */
  readonly openingPace?: number;
}

const TIME_CONTROL: TimeControl = { baseSeconds: 180, incrementSeconds: 2 };
const LAST_GAME_MS = Date.UTC(2026, 1, 1);
const GAME_EVERY_MS = 6 * HOUR_MS;
/** How often the player keeps to their own move in a position. */
const LOYALTY = 0.85;

/** The model is for the first twenty moves. Later ones are random, which is far quicker. */
const HUMAN_PLIES = 40;

/** If the model has no `moves`, they are random as soon as the peers' tables run out. */
function simulateMoves(model: Model, player: SimulatedPlayer, colour: Colour, random: Random): Move[] {
  const { cells } = wideningCohorts(player.rating, undefined)[2];
  const choose = (board: Board, lastMoves: readonly Move[]): Move | undefined => {
    const isLoyal = moverAt(lastMoves.length) === colour && random() < LOYALTY;
    const draw = isLoyal ? seededRandom(hashText(`${player.name} ${board.key()}`)) : random;
    if (model.moves && lastMoves.length < HUMAN_PLIES && hasLegalMove(board))
      return drawMove(
        humanMoves(model, { rating: player.rating, speed: 'blitz' }, { board, lastMoves }),
        draw,
      );
    const popular = popularAmong(moveTreeOf(model).branchesAt(board), cells);
    if (popular.length > 0) return drawWeighted(draw, popular, ({ games }) => games).move;
    const legal = legalMoves(board);
    return legal.at(Math.floor(random() * legal.length));
  };
  const board = boardAfter();
  const moves: Move[] = [];
  for (const _ of range(40 + Math.floor(50 * random()))) {
    const move = choose(board, moves);
    if (move === undefined) break;
    board.play(move);
    moves.push(move);
  }
  return moves;
}

function simulateClocks(
  plies: number,
  { openingPace = 1 }: SimulatedPlayer,
  colour: Colour,
  random: Random,
): number[] {
  const left = byColour(() => TIME_CONTROL.baseSeconds);
  return range(plies).map((ply) => {
    const mover = moverAt(ply);
    const usual =
      (1 + 6.5 * Math.exp(-(((ply - 38) / 26) ** 2))) * (mover === colour && ply < 20 ? openingPace : 1);
    const spent = Math.min(usual * Math.exp(0.8 * drawNormal(random) - 0.32), left[mover] / 2);
    if (ply >= 2) left[mover] = round(left[mover] - spent + TIME_CONTROL.incrementSeconds, 2);
    return left[mover];
  });
}

const DRAW_RATE = 0.05;

/** `luck` is from 0 to 1. */
function resultBy(luck: number, colour: Colour): Colour | 'draw' {
  if (luck < DRAW_RATE) return 'draw';
  return luck < (1 + DRAW_RATE) / 2 ? colour : opposite(colour);
}

/** Blitz games, oldest first. The same player always plays the same games. */
export function simulateGames(model: Model, player: SimulatedPlayer, count: number): Game[] {
  const random = seededRandom(hashText(player.name));
  return range(count).map((i): Game => {
    const colour = moverAt(i);
    const moves = simulateMoves(model, player, colour, random);
    const opening = classify(moves);
    const luck = random();
    const opponent = {
      name: `Simulated_${Math.floor(1e6 * random())}`,
      rating: round(player.rating + 40 * drawNormal(random)),
    };
    const result = resultBy(luck, colour);
    return {
      playedAtMs: LAST_GAME_MS - (count - 1 - i) * GAME_EVERY_MS,
      players: byColour((side) => ({
        ...(side === colour ? { name: player.name, rating: player.rating } : opponent),
        kind: 'human',
      })),
      rated: true,
      speed: 'blitz',
      timeControl: TIME_CONTROL,
      result,
      ending: result === 'draw' ? 'draw' : 'resignation',
      endedByMove: false,
      moves,
      opening: opening && { eco: opening.eco, name: opening.name },
      clocks: simulateClocks(moves.length, player, colour, random),
    };
  });
}
