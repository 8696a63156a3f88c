import type { PositionKey } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { boardAfter } from '../../chess/fen.js';
import type { Move } from '../../chess/move.js';
import { round } from '../../stats/describe.js';
import { hashText } from '../../stats/random.js';
import type { GameRef } from '../player/gameRef.js';
import { POINTS_PER_CHANCE } from '../player/results.js';
import type { Gambit } from './gambits.js';
import type { BookGap, Gap } from './gaps.js';
import type { Leak } from './leaks.js';
import type { MissedMove } from './missedMoves.js';
import type { Pattern } from './patterns.js';
import type { RepeatedMistake } from './positions.js';
import type { Unpunished } from './unpunished.js';
import type { WrongMove } from './wrongMoves.js';

/** One game's mistake. */
export interface GameMistake {
  /** Up to and with it. */
  readonly moves: readonly Move[];
  readonly game: GameRef;
}

/** What every finding has. Findings are stored, so they name no better move: that is the repertoire's to say. */
export interface Counted {
  readonly colour: Colour;
  /** Where it is: up to and with a wrong move, or a theme's opening, or up to a gap. */
  readonly moves: readonly Move[];
  /** The games that show it. */
  readonly times: number;
  /** In real points, over the next 100 games. */
  readonly cost: number;
}

export type AnyTheme = MissedMove | WrongMove | Unpunished | Pattern;
export type MistakeFinding = RepeatedMistake | AnyTheme;
export type Finding = MistakeFinding | Gambit | Leak | Gap | BookGap;

/** What a list says of a mistake. */
export interface BriefFinding extends Counted {
  readonly kind: MistakeFinding['kind'];
  /** The theme's move. */
  readonly san?: string;
  readonly shape?: Pattern['shape'];
}

/** How much of its cost a player can win back by knowing of it. An exact move is easiest, and a skill has exercises. These are judgement. */
const FIXABLE: Record<Finding['kind'], number> = {
  position: 1,
  gap: 1,
  bookGap: 1,
  unpunished: 0.6,
  missedMove: 0.4,
  wrongMove: 0.25,
  pattern: 1,
  leak: 0.1,
  gambit: 0,
};
/** A move that was missed in positions with nothing in common teaches little. */
const WITHOUT_CLUE = 0.4;
const MAX_COUNTED_LOSS = 0.2;

/** One hung queen should not outweigh a habit, and whoever has seen such harm seldom repeats it. */
export function countedLoss(loss: number): number {
  return Math.min(loss, MAX_COUNTED_LOSS);
}

/** Real points in 100 games, from the winning chance that is lost in an average game. */
export function costOf(lossPerGame: number): number {
  return round(100 * POINTS_PER_CHANCE * lossPerGame, 3);
}

/** The real points in 100 games that knowing of it may win back. */
export function worthOf(finding: Finding): number {
  const hasClue =
    finding.kind !== 'missedMove' || finding.commonShape !== undefined || finding.cue !== undefined;
  return finding.cost * FIXABLE[finding.kind] * (hasClue ? 1 : WITHOUT_CLUE);
}

export function isMistake<F extends Finding>(finding: F): finding is F & MistakeFinding {
  return 'examples' in finding;
}

export function ofKind<F extends Finding, Kind extends Finding['kind']>(
  findings: readonly F[],
  kind: Kind,
): Extract<F, { kind: Kind }>[] {
  return findings.filter((each): each is Extract<F, { kind: Kind }> => each.kind === kind);
}

/** Of the position in which the last of the moves is made. */
export function positionOfLast(moves: readonly Move[]): PositionKey {
  return boardAfter(moves.slice(0, -1)).key();
}

export function mistakeId(moves: readonly Move[]): string {
  return hashText(`position ${positionOfLast(moves)} ${moves.at(-1)}`).toString(36);
}

/** The same from one list to the next. Buttons hold it, so it must not change. */
export function findingId(finding: Finding): string {
  const { kind, colour, moves } = finding;
  const idOf = (...parts: readonly unknown[]): string => hashText([kind, ...parts].join(' ')).toString(36);
  if (kind === 'position') return mistakeId(moves);
  if (kind === 'gambit') return idOf(colour, finding.name);
  if (kind === 'pattern') return idOf(finding.shape);
  if (kind === 'unpunished') return idOf(colour, moves, finding.offer, finding.san);
  return 'san' in finding ? idOf(colour, moves, finding.san) : idOf(colour, moves);
}

/** Without its check mark, since the idea is the same. */
export function plainSan({ san }: { readonly san: string }): string {
  return san.replace(/[+#]$/, '');
}

export function briefOf({ kind, colour, moves, times, cost, san, shape }: BriefFinding): BriefFinding {
  return { kind, colour, moves, times, cost, san: san && plainSan({ san }), shape };
}

/** A theme that is about a move to find is taught only where that move is the answer. */
export function wantedSan({ kind, san }: BriefFinding): string | undefined {
  return san !== undefined && kind !== 'wrongMove' ? plainSan({ san }) : undefined;
}
