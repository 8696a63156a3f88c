import type { ControlNote } from '../base/problem.js';
import { type ByColour, COLOURS, type Colour } from '../chess/colour.js';
import type { Centipawns } from '../chess/evaluation.js';
import type { Move } from '../chess/move.js';
import type { Opening } from '../chess/openingNames.js';
import type { OnlineSite } from './sites.js';
import type { Speed, TimeControl } from './timeControl.js';

/** `other` is any other named place; a file that names none has no site. */
export type Site = OnlineSite | 'other';

/** Seconds for each ply, null where the source gives none. */
export type SecondsByPly = readonly (number | null)[];

export interface Player {
  readonly name?: string;
  readonly rating?: number;
  readonly kind: 'human' | 'bot' | 'ai' | 'anonymous';
}

/** `timeForfeit` is PGN's word for a flag and for leaving alike; `forfeit` is a result without a game; `disputed` is a game with two results. */
export type Termination =
  | 'mate'
  | 'resignation'
  | 'flag'
  | 'left'
  | 'timeForfeit'
  | 'draw'
  | 'unplayed'
  | 'forfeit'
  | 'ongoing'
  | 'disputed'
  | 'other';

/** Why a game has no moves on our board. */
export type Flaw = 'variant' | 'custom start' | 'illegal move' | 'unreadable';

/** A game from any source. The database stores this record as JSON: add keys, never change one. */
export interface Game {
  readonly site?: Site;
  readonly id?: string;
  /** Its ratings are then a federation's, and its clock a real one. */
  readonly isOverTheBoard?: boolean;
  readonly round?: number;
  /** When it began, in epoch milliseconds, as exactly as the source says. */
  readonly playedAtMs?: number;
  readonly players: ByColour<Player>;
  readonly rated?: boolean;
  readonly speed?: Speed;
  readonly timeControl?: TimeControl;
  /** For a game with times: why its time control is unknown, or that it is inferred. */
  readonly controlNote?: ControlNote;
  readonly result?: Colour | 'draw';
  readonly ending: Termination;
  /** Whether the last move itself ended the game; absent where the source cannot tell. */
  readonly endedByMove?: boolean;
  readonly flaw?: Flaw;
  /** For an unreadable game or an illegal move: where it is, and what is wrong. */
  readonly flawDetail?: string;
  /** For a game that was read all the same: what its owner should know, and where. */
  readonly caveat?: string;
  readonly moves: readonly Move[];
  readonly opening?: Opening;
  /** The mover's time left after each ply. */
  readonly clocks?: SecondsByPly;
  /** Time spent on each ply, where the source states it. */
  readonly elapsed?: SecondsByPly;
  /** Centipawns for White after each ply; see `mateEval`. */
  readonly evals?: readonly (Centipawns | null)[];
  /** Of a stored game, once the bot's quick search has been through its opening: the winning chance that each ply gave up. */
  readonly scan?: { readonly losses: readonly number[]; readonly whitesChanceAfterTen: number };
}

/** After five moves the opening is known, so a flaw from here on costs only the rest of the game. */
export const LATE_FLAW_PLIES = 10;
export const READ_IN_PART = 'so the game is read up to there';

export function unreadableGame(flawDetail: string): Game {
  const nobody: Player = { kind: 'human' };
  return {
    players: { white: nobody, black: nobody },
    ending: 'other',
    flaw: 'unreadable',
    flawDetail,
    moves: [],
  };
}

/** Names differ only in letter case on the sites, so this is what identifies a player. */
export function playerId(name: string): string {
  return name.trim().toLowerCase();
}

export function colourOf(game: Game, name: string): Colour | undefined {
  const id = playerId(name);
  return COLOURS.find((colour) => playerId(game.players[colour].name ?? '') === id);
}

/** V8 keeps a slice this long as a view, which would hold a whole piece of the file in memory. */
const SHORTEST_VIEW = 13;

/** Text that is to be kept after the rest of its file. */
export function detached(text: string): string {
  return text.length < SHORTEST_VIEW ? text : Buffer.from(text).toString();
}

export function detachedGame(game: Game): Game {
  const { id, flawDetail, caveat, players } = game;
  const player = (each: Player): Player => ({ ...each, name: each.name && detached(each.name) });
  return {
    ...game,
    id: id && detached(id),
    flawDetail: flawDetail && detached(flawDetail),
    caveat: caveat && detached(caveat),
    players: { white: player(players.white), black: player(players.black) },
  };
}

/** With its messages saying where it is. */
export function withPlace(game: Game, placed: (message: string) => string): Game {
  const { flawDetail, caveat } = game;
  if (flawDetail === undefined && caveat === undefined) return game;
  return { ...game, flawDetail: flawDetail && placed(flawDetail), caveat: caveat && placed(caveat) };
}
