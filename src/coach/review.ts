import { type ByColour, byColour, type Colour, moverAt } from '../chess/colour.js';
import { makeSans } from '../chess/notation.js';
import { classify } from '../chess/replay.js';
import type { Game, SecondsByPly } from '../games/game.js';
import { clocksLeft, moveSeconds } from '../games/moveTimes.js';
import { expectedScore, type Situation, situationsOf, withoutClocks } from '../model/clock/outcome.js';
import { hasClocks } from '../model/clock/side.js';
import type { Model } from '../model/model.js';
import { Failure } from '../problem.js';
import { round } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';
import type { EngineState } from './sample.js';

/** A swing in the game. Scores are the reviewed side's. */
export interface Moment {
  readonly ply: number;
  readonly mover: Colour;
  /** Absent when the flag fell before the move was made. */
  readonly move: string | undefined;
  readonly before: number;
  readonly after: number;
  readonly seconds: number | null;
  readonly secondsLeft: number | null;
  /** Whether the time that it took cost more than the move itself. */
  readonly isClock: boolean;
}

export interface Review extends Pick<Game, 'site' | 'id' | 'result' | 'timeControl'> {
  readonly colour: Colour;
  readonly players: ByColour<string>;
  readonly book:
    | {
        readonly eco: string;
        readonly name: string;
        readonly plies: number;
        readonly lastMove: string;
      }
    | undefined;
  readonly moveSeconds: SecondsByPly;
  /** The reviewed side's expected score after each ply, with the clocks and from the position alone. */
  readonly expectedScore: readonly (number | null)[];
  readonly boardScore: readonly (number | null)[];
  readonly hasClocks: boolean;
  /** The biggest three, in the order of play. */
  readonly moments: readonly Moment[];
  readonly engine: EngineState;
}

const MOMENTS = 3;
/** A smaller swing is within the engine's noise. */
const MIN_SWING = 0.04;

export function requireReviewable(game: Game): void {
  const cause = game.flaw
    ? 'irregular'
    : game.result === undefined || game.moves.length < 2
      ? 'unfinished'
      : undefined;
  if (cause) throw new Failure({ kind: 'unreviewable', cause });
}

export function reviewOf({ outcome }: Model, game: Game, colour: Colour, engine: EngineState): Review {
  requireReviewable(game);
  const sans = makeSans(game.moves);
  const situations = situationsOf(game);
  const scoresBy = (view: (situation: Situation) => Situation): (number | null)[] =>
    situations.map(
      (situation) =>
        situation && round(Math.abs(Number(colour === 'black') - expectedScore(outcome, view(situation))), 3),
    );
  const [scores, boardScore] = [scoresBy((situation) => situation), scoresBy(withoutClocks)];
  const [seconds, left] = [moveSeconds(game), clocksLeft(game)];

  const swings = sans.flatMap((move, ply): Moment | [] => {
    const [before, after] = [scores[ply - 1] ?? null, scores[ply]];
    if (before === null || after === null) return [];
    const boardSwing = (boardScore[ply] ?? 0) - (boardScore[ply - 1] ?? 0);
    return {
      ply,
      mover: moverAt(ply),
      move,
      before,
      after,
      seconds: seconds[ply],
      secondsLeft: left[ply] ?? null,
      isClock: boardSwing / (after - before) < 0.4,
    };
  });
  const last = boardScore.at(-1) ?? null;
  if ((game.ending === 'flag' || game.ending === 'timeForfeit') && game.result !== 'draw' && last !== null) {
    const mover = game.result === 'white' ? 'black' : 'white';
    swings.push({
      ply: sans.length,
      mover,
      move: undefined,
      before: last,
      after: Number(game.result === colour),
      seconds: null,
      secondsLeft: null,
      isClock: true,
    });
  }
  // A move cannot improve its player's position: such a rise is the engine changing its mind.
  const loss = ({ mover, before, after }: Moment): number =>
    mover === colour ? before - after : after - before;
  const named = classify(game.moves);
  return {
    site: game.site,
    id: game.id,
    result: game.result,
    timeControl: game.timeControl,
    colour,
    players: byColour(
      (side) => game.players[side].name ?? (game.players[side].kind === 'ai' ? 'the computer' : '?'),
    ),
    book: named && { ...named, lastMove: sans[named.plies - 1] },
    moveSeconds: seconds,
    expectedScore: scores,
    boardScore,
    hasClocks: hasClocks(game),
    moments: rankBy(swings, loss)
      .filter((moment) => loss(moment) >= MIN_SWING)
      .slice(0, MOMENTS)
      .sort((a, b) => a.ply - b.ply),
    engine,
  };
}
