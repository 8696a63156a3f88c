import { Failure } from '../../base/problem.js';
import { type ByColour, byColour, type Colour, moverAt, opposite } from '../../chess/colour.js';
import { type Line, lineOf, type Ply } from '../../chess/line.js';
import type { Opening } from '../../chess/openingNames.js';
import { classify } from '../../chess/replay.js';
import type { Game, SecondsByPly } from '../../games/game.js';
import { clocksLeft, moveSeconds } from '../../games/moveTimes.js';
import { expectedScore, type Situation, situationsOf, withoutClocks } from '../../model/clock/outcome.js';
import { hasClocks } from '../../model/clock/playerClock.js';
import type { Model } from '../../model/model.js';
import { round } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { STRUCTURE_PLY } from '../plans/reachedStructures.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import type { EngineState, GameSide } from '../player/sample.js';
import { checkMove, type Mistake, objectionTo } from '../repertoire/correction.js';
import { firstOpeningMistake, type OpeningMistake } from './openingMistake.js';

/** A swing in the game. Scores are the reviewed side's. */
export interface Moment {
  readonly ply: number;
  readonly mover: Colour;
  /** Absent when the flag fell before the move was made. */
  readonly move: Ply | undefined;
  readonly before: number;
  readonly after: number;
  readonly seconds: number | null;
  readonly secondsLeft: number | null;
  /** Whether the time that it took cost more than the move itself. */
  readonly isClock: boolean;
  /** If the judge finds the move dubious or a mistake. */
  readonly mistake?: Mistake;
}

export interface Review extends Pick<Game, 'site' | 'id' | 'result' | 'timeControl'> {
  readonly colour: Colour;
  readonly players: ByColour<string>;
  /** The game's last named position, and the move that reached it. */
  readonly opening: (Opening & { readonly lastMove: Ply }) | undefined;
  /** As far as the position in which a plan was needed. */
  readonly openingLine: Line;
  readonly moveSeconds: SecondsByPly;
  /** The reviewed side's expected score after each ply, with the clocks and from the position alone. */
  readonly expectedScore: readonly (number | null)[];
  readonly boardScore: readonly (number | null)[];
  readonly hasClocks: boolean;
  /** The biggest three, in the order of play. */
  readonly moments: readonly Moment[];
  readonly openingMistake: OpeningMistake | undefined;
  readonly engine: EngineState;
}

const MOMENTS = 3;
/** If the position accounts for less of a swing than this, the clock is its cause. */
const MIN_POSITION_SHARE = 0.4;
/** A smaller swing is within the engine's noise. */
const MIN_SWING = 0.04;

export function requireReviewable({ flaw, result, moves }: Game): void {
  if (flaw) throw new Failure({ kind: 'unreviewable', cause: 'irregular' });
  if (result === undefined || moves.length < 2)
    throw new Failure({ kind: 'unreviewable', cause: 'unfinished' });
}

type Scores = Pick<Review, 'expectedScore' | 'boardScore'>;

function scoresOf({ outcome }: Model, { game, colour }: GameSide): Scores {
  const situations = situationsOf(game);
  const scoreIn = (situation: Situation): number => {
    const forWhite = expectedScore(outcome, situation);
    return round(colour === 'white' ? forWhite : 1 - forWhite, 3);
  };
  return {
    expectedScore: situations.map((situation) => situation && scoreIn(situation)),
    boardScore: situations.map((situation) => situation && scoreIn(withoutClocks(situation))),
  };
}

function moveSwings(game: Game, line: Line, { expectedScore: scores, boardScore }: Scores): Moment[] {
  const seconds = moveSeconds(game);
  const left = clocksLeft(game);
  return line.flatMap((move, ply): Moment[] => {
    const before = scores[ply - 1] ?? null;
    const after = scores[ply];
    if (before === null || after === null) return [];
    const boardSwing = (boardScore[ply] ?? 0) - (boardScore[ply - 1] ?? 0);
    return [
      {
        ply,
        mover: moverAt(ply),
        move,
        before,
        after,
        seconds: seconds[ply],
        secondsLeft: left[ply] ?? null,
        isClock: boardSwing / (after - before) < MIN_POSITION_SHARE,
      },
    ];
  });
}

function flagSwing({ game: { ending, result, moves }, colour }: GameSide, { boardScore }: Scores): Moment[] {
  const before = boardScore.at(-1) ?? null;
  const isFlag = ending === 'flag' || ending === 'timeForfeit';
  if (!isFlag || result === undefined || result === 'draw' || before === null) return [];
  const after = Number(result === colour);
  return [
    {
      ply: moves.length,
      mover: opposite(result),
      move: undefined,
      before,
      after,
      seconds: null,
      secondsLeft: null,
      isClock: true,
    },
  ];
}

/** In the order of play. */
function biggest(swings: readonly Moment[], colour: Colour): Moment[] {
  // A move cannot improve its player's position: such a rise is the engine changing its mind.
  const loss = ({ mover, before, after }: Moment): number =>
    mover === colour ? before - after : after - before;
  return rankBy(swings, loss)
    .filter((moment) => loss(moment) >= MIN_SWING)
    .slice(0, MOMENTS)
    .sort((a, b) => a.ply - b.ply);
}

/** `player` is the reviewed side's. */
export function reviewOf(player: CoachedPlayer, side: GameSide, engine: EngineState): Review {
  const { game, colour } = side;
  requireReviewable(game);
  const line = lineOf(game.moves);
  const scores = scoresOf(player.model, side);
  const moments = biggest([...moveSwings(game, line, scores), ...flagSwing(side, scores)], colour);
  const mistakeOf = ({ move, mover }: Moment): Mistake | undefined => {
    if (!move) return undefined;
    return mover === colour
      ? checkMove(player, line.slice(0, move.index), move)
      : objectionTo(player, line.slice(0, move.index + 1));
  };
  const named = classify(game.moves);
  return {
    site: game.site,
    id: game.id,
    result: game.result,
    timeControl: game.timeControl,
    colour,
    players: byColour(
      (each) => game.players[each].name ?? (game.players[each].kind === 'ai' ? 'the computer' : '?'),
    ),
    opening: named && { eco: named.eco, name: named.name, lastMove: line[named.plies - 1] },
    openingLine: line.slice(0, Math.min(STRUCTURE_PLY, line.length - 1)),
    moveSeconds: moveSeconds(game),
    ...scores,
    hasClocks: hasClocks(game),
    moments: moments.map((moment) => ({ ...moment, mistake: mistakeOf(moment) })),
    openingMistake: firstOpeningMistake(player, side, line),
    engine,
  };
}
