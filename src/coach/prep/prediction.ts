import type { Board, PositionKey } from '../../chess/board.js';
import { byColour, COLOURS, type Colour, moverAt } from '../../chess/colour.js';
import { legalMoves } from '../../chess/legalMoves.js';
import { endOf, type Line, nextPly, type Ply } from '../../chess/line.js';
import { sum } from '../../stats/describe.js';
import { countEach, rankBy } from '../../stats/group.js';
import { countedReplies, type MoveChance } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn } from '../player/graphs.js';
import { likelyLines } from '../repertoire/likelyLines.js';
import { type Featured, featuresOf, PREDICTED_PLIES } from './features.js';

/** Every legal move of the player's, likeliest first. */
export type Predictor = (board: Board) => readonly MoveChance[];

/** The player's likeliest move after a line. */
export interface Guess {
  readonly line: Line;
  readonly next: Ply;
  readonly probability: number;
}

export interface Fit {
  /** Of a conditional logit, in the order of `FEATURES`. */
  readonly weights: readonly number[];
  /** Players drift from their history, so the log odds of the likeliest move are scaled by this (Platt). */
  readonly slope: number;
}

/** `npm run test:real -- real/prep` fits these, and prints them. */
const FIT: Fit = { weights: [0.41, 0.38, 0.47, 0.53, 0.05, 0.3, 0.07, 0.17, -0.04, -0.02], slope: 0.93 };

/** A position that is less likely than this in a game gets no guess, unless the player has had it. */
const LEAST_GUESSED = 1 / 30_000;
/** Of the other side's moves, the share that no table has. */
const UNLISTED = 0.15;

export function logOdds(chance: number): number {
  return Math.log(chance / Math.max(Number.EPSILON, 1 - chance));
}

/** The other moves share what the first leaves. */
function calibrated([first, ...others]: readonly MoveChance[], slope: number): MoveChance[] {
  if (others.length === 0) return first ? [first] : [];
  const chance = 1 / (1 + Math.exp(-slope * logOdds(first.chance)));
  const rest = sum(others.map((each) => each.chance));
  return [
    { ...first, chance },
    ...others.map((each) => ({ ...each, chance: (each.chance * (1 - chance)) / rest })),
  ];
}

export function softmax(moves: readonly Featured[], weights: readonly number[]): number[] {
  const odds = moves.map(({ values }) => Math.exp(sum(values.map((value, i) => value * weights[i]))));
  const total = sum(odds);
  return odds.map((each) => each / total);
}

function chancesBy(moves: readonly Featured[], { weights, slope }: Fit): MoveChance[] {
  const chances = softmax(moves, weights);
  const ranked = rankBy(
    moves.map(({ move }, i) => ({ move, chance: chances[i] })),
    ({ chance }) => chance,
  );
  return calibrated(ranked, slope);
}

export function predictorFor(player: CoachedPlayer, fit: Fit = FIT): Predictor {
  const features = byColour((colour) => featuresOf(player, colour));
  const known = new Map<PositionKey, MoveChance[]>();
  return (board: Board): MoveChance[] => {
    const chances = known.get(board.key()) ?? chancesBy(features[board.colourToMove](board), fit);
    known.set(board.key(), chances);
    return chances;
  };
}

/** The known replies, and beside them the moves that this player's opponents make in any position. */
function anyReplies(player: CoachedPlayer, colour: Colour): Predictor {
  const made = countEach(
    player.graphs[colour].sources.flatMap(({ game }) =>
      game.moves.slice(0, PREDICTED_PLIES).filter((_, ply) => moverAt(ply) !== colour),
    ),
  );
  return (board: Board): MoveChance[] => {
    const known = countedReplies(player, colour, board);
    const others = legalMoves(board).filter(
      (move) => made.has(move) && !known.some((each) => each.move === move),
    );
    const left = Math.max(UNLISTED, 1 - sum(known.map(({ chance }) => chance)));
    const total = sum(others.map((move) => made.get(move) ?? 0));
    return [...known, ...others.map((move) => ({ move, chance: (left * (made.get(move) ?? 0)) / total }))];
  };
}

/** For each position of their first eight moves that they have had, or may well have against their peers. */
export function guessesFor(player: CoachedPlayer, predict: Predictor): Guess[] {
  const lines = new Map<PositionKey, Line>();
  for (const { board, line } of decisionsIn(player.graphs, 1))
    if (line.length < PREDICTED_PLIES) lines.set(board.key(), line);
  const replies = byColour((colour) => anyReplies(player, colour));
  for (const colour of COLOURS) {
    const movesAfter = (line: Line): readonly MoveChance[] => {
      const isOwn = moverAt(line.length) === colour;
      if (line.length + (isOwn ? 2 : 1) >= PREDICTED_PLIES) return [];
      return (isOwn ? predict : replies[colour])(endOf(line));
    };
    for (const { line } of likelyLines(movesAfter, LEAST_GUESSED))
      if (moverAt(line.length) === colour && !lines.has(endOf(line).key()))
        lines.set(endOf(line).key(), line);
  }
  return [...lines.values()].flatMap((line) => {
    const likeliest = predict(endOf(line)).at(0);
    return likeliest ? { line, next: nextPly(line, likeliest.move), probability: likeliest.chance } : [];
  });
}
