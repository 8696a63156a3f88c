import type { Board } from '../../chess/board.js';
import type { ByColour, Colour } from '../../chess/colour.js';
import { materialToWin } from '../../chess/exchange.js';
import { materialLead } from '../../chess/material.js';
import { type Path, pathEnd } from '../../chess/path.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type CheckedMove, checkedPlans } from './checked.js';
import type { Note } from './guide/note.js';
import { isRecent, noteOn, openingNotes } from './guide/openings.js';
import { type Structure, structureOf } from './guide/structures.js';
import { type ExampleGame, exampleGames } from './plans.js';

/** What both sides aim for at the end of a path, as one of them sees it. */
export interface PlanCard {
  readonly path: Path;
  readonly colour: Colour;
  readonly structure: Structure | undefined;
  /** The guide's words on this very position, or else on its structure, or else on the opening. */
  readonly note: Note | undefined;
  /** The number of the move that the note is about, if that is well before this position. */
  readonly noteMove: number | undefined;
  /** The side to move can win a piece, so the usual plans must wait. */
  readonly isPieceHanging: boolean;
  readonly moves: ByColour<readonly CheckedMove[]>;
  readonly examples: readonly ExampleGame[];
}

/** The plans were fitted on openings, and say nothing of an endgame. */
const LEAST_PIECES = 20;

export function hasPlans({ pieceCount }: Board): boolean {
  return pieceCount >= LEAST_PIECES;
}

/** One side is a piece up, or about to be, which matters more than the pawns. */
export function isUnbalanced(board: Board): boolean {
  return Math.abs(materialLead(board, board.colourToMove) + materialToWin(board)) > 1;
}

export function guideOn(path: Path): Pick<PlanCard, 'structure' | 'note' | 'noteMove'> {
  const board = pathEnd(path);
  const structure = isUnbalanced(board) ? undefined : structureOf(board);
  const ofOpening = noteOn(path.plies);
  if (!ofOpening || (structure && !openingNotes().has(board.key())))
    return { structure, note: structure?.note, noteMove: undefined };
  const noteMove = isRecent(ofOpening, path) ? undefined : Math.floor(ofOpening.index / 2) + 1;
  return { structure, note: ofOpening, noteMove };
}

export function planCard(
  player: Pick<CoachedPlayer, 'model' | 'judge'>,
  path: Path,
  colour: Colour,
): PlanCard {
  const board = pathEnd(path);
  return {
    path,
    colour,
    ...guideOn(path),
    isPieceHanging: materialToWin(board) > 1,
    moves: hasPlans(board) ? checkedPlans(player, board) : { white: [], black: [] },
    examples: exampleGames(player.model, board),
  };
}
