import type { Board } from '../../chess/board.js';
import { type Colour, opposite } from '../../chess/colour.js';
import { type Ply, pliesBy } from '../../chess/line.js';
import { movedRole, pawnValue } from '../../chess/material.js';
import { origin, target } from '../../chess/move.js';
import { KING, type Role } from '../../chess/piece.js';
import { rankBy } from '../../stats/group.js';
import type { KnownJudgement } from '../judge.js';
import { isMate, type Tactic, tacticIn, wasThreatened } from './tactics.js';
import { lastingTrade, recaptures, type Trade, tradesAlong } from './trade.js';

/** The engine's lines after a move and after the better one. Each starts with that move. */
export interface Alternatives {
  /** The opponent's move that led to the position. */
  readonly previous: Ply | undefined;
  readonly played: readonly Ply[];
  readonly better: readonly Ply[];
}

interface Material {
  /** By the side that comes out ahead, and what it gives for that. */
  readonly won: readonly Role[];
  readonly given: readonly Role[];
  readonly tactic: Tactic | undefined;
}

/** Why a move is worse than another. `proof` is the part of the engine's line that shows it. */
export type Reason = { readonly proof: readonly Ply[] } & (
  | { readonly kind: 'allowsMate'; readonly wasThreatened: boolean }
  | { readonly kind: 'missesMate' }
  | ({ readonly kind: 'losesMaterial'; readonly wasThreatened: boolean } & Material)
  | ({ readonly kind: 'missesMaterial' } & Material)
  | { readonly kind: 'missesRecapture' }
  | { readonly kind: 'losesCastling' }
);

/** In an opening, Stockfish scores a clear pawn well over 100. */
const CENTIPAWNS_A_PAWN = 130;
/** A king that moves later than this was not driven to it by the move. */
const CASTLING_PLIES = 3;

function endsInMate(plies: readonly Ply[], winner: Colour): boolean {
  const last = plies[plies.length - 1];
  return last.before.colourToMove === winner && isMate(last.after);
}

function mateReason({ played, better }: Alternatives, colour: Colour): Reason | undefined {
  if (endsInMate(played, opposite(colour)) && !endsInMate(better, opposite(colour)))
    return { kind: 'allowsMate', proof: played, wasThreatened: wasThreatened(played[0], played[1]) };
  return endsInMate(better, colour) && !endsInMate(played, colour)
    ? { kind: 'missesMate', proof: better }
    : undefined;
}

function materialFor(
  winner: Colour,
  proof: readonly Ply[],
  won: readonly Role[],
  given: readonly Role[],
): Material {
  const dearestFirst = rankBy(won, pawnValue);
  return {
    won: dearestFirst,
    given: rankBy(given, pawnValue),
    tactic: tacticIn(pliesBy(winner, proof), dearestFirst[0]),
  };
}

function lossReason({ plies, taken, given }: Trade, { played }: Alternatives, colour: Colour): Reason {
  const material = materialFor(opposite(colour), plies, given, taken);
  const isThreat = plies.includes(played[1]) && wasThreatened(played[0], played[1]);
  return { kind: 'losesMaterial', proof: plies, wasThreatened: isThreat, ...material };
}

function materialReason(alternatives: Alternatives, colour: Colour, pawns: number): Reason | undefined {
  const { previous, played, better } = alternatives;
  // Taking back wins nothing, so an exchange that is under way is counted from the opponent's capture.
  const opener = recaptures(previous, played[0]) ? [previous] : [];
  const afterPlayed = tradesAlong([...opener, ...played], colour);
  const afterBetter = tradesAlong([...opener, ...better], colour);
  const playedNet = afterPlayed.at(-1)?.net;
  const betterNet = afterBetter.at(-1)?.net;
  if (playedNet === undefined || betterNet === undefined || betterNet <= playedNet) return undefined;

  const loss = lastingTrade(afterPlayed, -pawns, played[0]);
  // Where the played move wins material too, naming the better one's gain would overstate the difference.
  const gain = playedNet > 0 ? undefined : lastingTrade(afterBetter, pawns, better[0]);
  const isLost = loss?.plies.includes(played[1]) && loss.net < betterNet;
  if (loss && isLost && -loss.net >= (gain?.net ?? 0)) return lossReason(loss, alternatives, colour);
  if (opener.length === 0 && betterNet > 0 && recaptures(previous, better[0]))
    return { kind: 'missesRecapture', proof: [previous, better[0]] };
  return (
    gain && {
      kind: 'missesMaterial',
      proof: gain.plies,
      ...materialFor(colour, gain.plies, gain.taken, gain.given),
    }
  );
}

function mayCastle({ castling }: Board, colour: Colour): boolean {
  return (castling & (colour === 'white' ? 0b0011 : 0b1100)) !== 0;
}

function castlingReason({ played, better }: Alternatives, colour: Colour): Reason | undefined {
  const givesItUp = ({ before, move }: Ply): boolean =>
    before.colourToMove === colour &&
    mayCastle(before, colour) &&
    movedRole(before, move) === KING &&
    Math.abs(origin(move) - target(move)) !== 2;
  const at = played.slice(0, CASTLING_PLIES).findIndex(givesItUp);
  return at < 0 || better.some(givesItUp)
    ? undefined
    : { kind: 'losesCastling', proof: played.slice(0, at + 1) };
}

/** Nothing if the lines show no mate, no difference in material and no loss of castling. */
export function reasonFor(alternatives: Alternatives, { before, after }: KnownJudgement): Reason | undefined {
  const colour = alternatives.played[0].before.colourToMove;
  return (
    mateReason(alternatives, colour) ??
    materialReason(alternatives, colour, (before - after) / CENTIPAWNS_A_PAWN) ??
    castlingReason(alternatives, colour)
  );
}
