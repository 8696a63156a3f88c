import { COLOURS, type Colour } from '../chess/colour.js';
import type { Move } from '../chess/move.js';
import { makeSans, sanAt } from '../chess/notation.js';
import type { Expectation } from '../model/expectation.js';
import type { Popular } from '../model/tree/peers.js';
import { round, sum } from '../stats/describe.js';
import { rankBy } from '../stats/group.js';
import type { Guide } from './guide.js';
import type { WeakLine } from './leaks.js';
import { type LineResults, lineResults } from './lines.js';
import type { Played } from './sample.js';
import { type Choice, type Turn, turnsOf } from './turns.js';

export interface MoveShare {
  readonly move: string;
  readonly share: number;
}

/** The move with which the player most often leaves what stronger players do. */
export interface Departure {
  /** Ending in that move. */
  readonly moves: readonly string[];
  readonly games: number;
  readonly strongerShare: number;
  readonly strongerGames: number;
  readonly instead: readonly MoveShare[];
}

export interface GameRef {
  readonly id: string | undefined;
  readonly site: Played['game']['site'];
  readonly opponent: string | undefined;
  readonly day: number | undefined;
}

export interface Leak extends LineResults {
  readonly cost: number;
  readonly departure: Departure | undefined;
  /** The latest two. */
  readonly losses: readonly GameRef[];
}

/** A position that the player often meets, and has no settled answer to. */
export interface Gap {
  readonly colour: Colour;
  readonly moves: readonly string[];
  readonly games: number;
  readonly answers: readonly { readonly move: string; readonly games: number }[];
  readonly advice: (MoveShare & { readonly isOwn: boolean }) | undefined;
}

/** A move that stronger players choose less often than this is off their path. */
const OFFBEAT_SHARE = 0.08;
/** A rarer move cannot account for a line's results. */
const MIN_DEPARTURE_SHARE = 0.2;

export function sanAfter({ path }: Turn, move: Move): string {
  return sanAt([...path, move], path.length);
}

export function isOffbeat(guide: Guide, turn: Turn, move: Move): boolean {
  const stronger = guide.strongerMoves(turn.board);
  return stronger.length > 0 && (stronger.find((each) => each.move === move)?.share ?? 0) < OFFBEAT_SHARE;
}

export function departureIn(
  guide: Guide,
  { played, colour }: WeakLine,
): { turn: Turn; choice: Choice } | undefined {
  const offbeat = turnsOf(played, colour, 2).flatMap((turn) =>
    turn.choices
      .filter(
        (choice) =>
          choice.played.length > MIN_DEPARTURE_SHARE * played.length && isOffbeat(guide, turn, choice.move),
      )
      .map((choice) => ({ turn, choice })),
  );
  return rankBy(offbeat, ({ choice }) => choice.played.length).at(0);
}

function describeDeparture(guide: Guide, { turn, choice }: { turn: Turn; choice: Choice }): Departure {
  const stronger = guide.strongerMoves(turn.board);
  return {
    moves: makeSans([...turn.path, choice.move]),
    games: choice.played.length,
    strongerShare: round(stronger.find(({ move }) => move === choice.move)?.share ?? 0, 3),
    strongerGames: sum(stronger.map(({ games }) => games)),
    instead: stronger
      .filter(({ share }) => share >= OFFBEAT_SHARE)
      .slice(0, 2)
      .map(({ move, share }) => ({ move: sanAfter(turn, move), share: round(share, 3) })),
  };
}

function gameRef({ game, colour, day }: Played): GameRef {
  return {
    id: game.id,
    site: game.site,
    opponent: game.players[colour === 'white' ? 'black' : 'white'].name,
    day,
  };
}

export function describeLeak(expectation: Expectation, guide: Guide, line: WeakLine): Leak {
  const departure = departureIn(guide, line);
  const latest = rankBy(line.played, ({ game }) => game.playedAtMs ?? 0);
  // Losses that have the departing move come first.
  const losses = [...new Set([...(departure?.choice.played ?? []), ...latest])].filter(
    ({ points }) => points === 0,
  );
  return {
    ...lineResults(expectation, line),
    cost: round(line.cost, 1),
    departure: departure && describeDeparture(guide, departure),
    losses: losses.slice(0, 2).map(gameRef),
  };
}

const MIN_GAP_GAMES = 6;
const MIN_GAP_ANSWERS = 3;
const MAX_GAPS = 3;

export function isGap({ path, choices, played }: Turn): boolean {
  return (
    path.length > 0 &&
    played.length >= MIN_GAP_GAMES &&
    choices.length >= MIN_GAP_ANSWERS &&
    2 * choices[0].played.length <= played.length
  );
}

/** A sound answer that the player already knows is the cheapest to settle on. */
export function answerFor(guide: Guide, { board, choices }: Turn): Popular | undefined {
  const sound = guide.soundMoves(board);
  return (
    choices
      .flatMap(({ move }) => sound.find((each) => each.move === move && each.share >= OFFBEAT_SHARE) ?? [])
      .at(0) ?? sound.at(0)
  );
}

export function gapsOf(guide: Guide, played: readonly Played[]): Gap[] {
  const unsettled = COLOURS.flatMap((colour) => turnsOf(played, colour, MIN_GAP_GAMES)).filter(isGap);
  return rankBy(unsettled, ({ played, choices }) => played.length - choices[0].played.length)
    .slice(0, MAX_GAPS)
    .map((turn) => {
      const best = answerFor(guide, turn);
      return {
        colour: turn.colour,
        moves: makeSans(turn.path),
        games: turn.played.length,
        answers: turn.choices.map(({ move, played }) => ({
          move: sanAfter(turn, move),
          games: played.length,
        })),
        advice: best && {
          move: sanAfter(turn, best.move),
          share: round(best.share, 3),
          isOwn: turn.choices.some(({ move }) => move === best.move),
        },
      };
    });
}
