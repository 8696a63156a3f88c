import type { PositionKey } from '../chess/board.js';
import { type ByColour, byColour, COLOURS, type Colour, moverAt, opposite } from '../chess/colour.js';
import { boardAfter } from '../chess/fen.js';
import type { Move } from '../chess/move.js';
import { makeSans } from '../chess/notation.js';
import { classify } from '../chess/replay.js';
import type { Model } from '../model/model.js';
import { round } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';
import { weakLines } from './leaks.js';
import { type LineResults, lineResults } from './lines.js';
import { type ColourRepertoire, repertoireByColour } from './repertoire.js';
import { type Results, resultsOf } from './results.js';
import { countsOf, type GameCounts, type Played, requireGames, type Sample } from './sample.js';
import { type ScaleReadings, scalesOf } from './scales.js';
import { type Turn, turnsOf } from './turns.js';

export interface Side extends ByColour<ColourRepertoire>, ScaleReadings {
  readonly player: string;
  readonly games: GameCounts;
}

/** Where both players' habits lead. */
export interface Meeting {
  readonly moves: readonly string[];
  readonly name: string;
  readonly chance: number;
  /** The opponent's, after their own last move in the line. */
  readonly opponent: Results | undefined;
}

/** For a game in which the first player has one colour. */
export interface Preparation {
  readonly meetings: readonly Meeting[];
  /** `newPly` is the first move on the way there that the first player has never played. */
  readonly targets: readonly (LineResults & {
    readonly isLeak: boolean;
    readonly newPly: number | undefined;
  })[];
}

export interface Comparison {
  readonly players: readonly [Side, Side];
  readonly shared: readonly {
    readonly colour: Colour;
    readonly name: string;
    readonly games: readonly [number, number];
  }[];
  readonly preparation: ByColour<Preparation>;
}

const MIN_HABIT_GAMES = 2;
const MIN_CHANCE = 0.08;
const MIN_SHARED_GAMES = 3;
const SHOWN = 2;

type Habits = ByColour<ReadonlyMap<PositionKey, Turn>>;

interface Walk {
  readonly moves: readonly Move[];
  readonly chance: number;
  readonly opponentGames: readonly Played[];
}

/** Each side plays as it has before, until one of them is out of habits or the line grows unlikely. */
function walk(habits: Habits, own: Colour, from: Walk): Walk[] {
  const mover = moverAt(from.moves.length);
  const board = boardAfter(from.moves);
  const turn = habits[mover].get(board.key());
  // Habits can lead round in a circle, but not past the depth at which they were counted.
  const steps = turn && turn.path.length >= from.moves.length - 2 ? turn.choices : [];
  const walks = steps
    .filter(({ played }) => played.length >= MIN_HABIT_GAMES)
    .map(({ move, played }) => ({
      moves: [...from.moves, move],
      chance: (from.chance * played.length) / (turn?.played.length ?? 1),
      opponentGames: mover === own ? from.opponentGames : played,
    }))
    .filter(({ chance }, i) => chance >= MIN_CHANCE || (i === 0 && from.moves.length < 4));
  return walks.length > 0 ? walks.flatMap((next) => walk(habits, own, next)) : [from];
}

function prepare(model: Model, own: Colour, first: Sample, second: Sample): Preparation {
  const habits: Habits = byColour(
    (colour) =>
      new Map(
        turnsOf((colour === own ? first : second).played, colour, 1).map((turn) => [turn.board.key(), turn]),
      ),
  );
  const walks = walk(habits, own, { moves: [], chance: 1, opponentGames: [] }).filter(
    ({ moves }) => moves.length > 0,
  );
  const newPlyIn = (moves: readonly Move[]): number | undefined =>
    [...moves.keys()].find(
      (ply) =>
        moverAt(ply) === own &&
        !habits[own]
          .get(boardAfter(moves.slice(0, ply)).key())
          ?.choices.some(({ move }) => move === moves[ply]),
    );
  return {
    meetings: rankBy(walks, ({ chance }) => chance)
      .slice(0, SHOWN)
      .map(({ moves, chance, opponentGames }) => ({
        moves: makeSans(moves),
        name: classify(moves)?.name ?? '',
        chance: round(chance, 3),
        opponent: opponentGames.length > 0 ? resultsOf(model.expectation, opponentGames) : undefined,
      })),
    targets: weakLines(model.expectation, second.played)
      .filter(({ colour }) => colour === opposite(own))
      .slice(0, SHOWN)
      .map((line) => ({
        ...lineResults(model.expectation, line),
        isLeak: line.isLeak,
        newPly: newPlyIn(line.moves),
      })),
  };
}

/** The preparation is the first player's, against the second. */
export function compare(model: Model, first: Sample, second: Sample): Comparison {
  const [a, b] = [first, second].map((sample): Side => {
    requireGames(sample);
    return {
      player: sample.name,
      games: countsOf(sample),
      ...scalesOf(model, sample.played),
      ...repertoireByColour(model, sample.played),
    };
  });
  const shared = COLOURS.flatMap((colour) =>
    a[colour].openings.map(({ name, games }) => ({
      colour,
      name,
      games: [games, b[colour].openings.find((other) => other.name === name)?.games ?? 0] as const,
    })),
  ).filter(({ games }) => Math.min(...games) >= MIN_SHARED_GAMES);
  return {
    players: [a, b],
    shared: rankBy(shared, ({ games }) => Math.min(...games)),
    preparation: byColour((colour) => prepare(model, colour, first, second)),
  };
}
