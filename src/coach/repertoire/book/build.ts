import type { Board, PositionKey } from '../../../chess/board.js';
import { type Colour, moverAt } from '../../../chess/colour.js';
import { endOf, type Line, nextPly, type Ply } from '../../../chess/line.js';
import type { Move } from '../../../chess/move.js';
import { distinctBy } from '../../../stats/group.js';
import { isError } from '../../judge.js';
import { type MoveChance, replyChances } from '../../player/chances.js';
import { type CoachedPlayer, withChosen } from '../../player/coachedPlayer.js';
import type { EngineState } from '../../player/sample.js';
import { type Correction, correctionTo, explained, type Mistake } from '../correction.js';
import { evenChances, likelyLines } from '../likelyLines.js';
import { ownLines } from '../lineToLearn.js';
import { isChosen } from '../repertoire.js';
import { type Book, emptyBook, pliesAfter, type WholeBook } from './book.js';
import type { Changed } from './change.js';
import { withLines } from './edit.js';

export interface Built {
  readonly book: WholeBook;
  /** Those that `book` answers, some of which the present book had. */
  readonly positions: number;
  /** Where the book's move is not the player's usual one, the likeliest first. */
  readonly changes: readonly (Correction | Mistake)[];
  /** Chosen gambits that stay, though the engine would not play them. */
  readonly gambits: readonly Ply[];
}

/** Its `positions` are all that the member's book now drills. */
export interface MemberBuilt extends Built, Changed {
  readonly engine: EngineState;
}

export const BOOK_SIZES = [25, 50, 100] as const;

/** That a player makes a move of their book which they have never made. It rises to 1 with their habit. */
const ADOPTION = 0.3;
/** A second move is an opening of its own from here, and not a slip. */
const IN_USE = { games: 5, share: 0.2 };
const LEAST_CHANCE = 1e-6;

/** A book outlasts homework, lessons and the week's tasks, so it is not made to fit them. */
function withLastingMoves(player: CoachedPlayer): CoachedPlayer {
  const { deliberate, goal, books } = player.repertoire.chosen;
  return withChosen(player, { deliberate, goal, books });
}

/** The good moves that the player really uses there. None where a move has been chosen. */
function usualMoves({ repertoire, graphs }: CoachedPlayer, before: Board): Move[] {
  const { choices = [], sources = [] } = graphs[before.colourToMove].at(before) ?? {};
  const answer = choices.length > 0 ? repertoire.answerAt(before) : undefined;
  if (!answer || isChosen(answer)) return [];
  const used = choices
    .filter((each) => each.sources.length >= Math.max(IN_USE.games, IN_USE.share * sources.length))
    .map(({ move }) => move)
    .filter((move) => repertoire.keeps({ before, move }));
  return [
    ...new Set([...(answer.source === 'habit' || answer.source === 'gambit' ? answer.moves : []), ...used]),
  ];
}

/** Wherever those lines have another move of that colour's: a line up to and with the player's usual one. */
export function usualBeside(player: CoachedPlayer, colour: Colour, lines: readonly Line[]): Line[] {
  const own = distinctBy(
    lines.flatMap((line) => ownLines({ colour, line, branchPly: 0 })),
    (line) => endOf(line).key(),
  );
  const usual = own
    .map((line) => line.slice(0, -1))
    .flatMap((line) =>
      usualMoves(withLastingMoves(player), endOf(line)).map((move) => [...line, nextPly(line, move)]),
    );
  return distinctBy([...own, ...usual], (line) => endOf(line).key()).slice(own.length);
}

/** The repertoire's move and the usual ones, each with the chance that the player will then make it. */
function movesInUse(player: CoachedPlayer, board: Board): MoveChance[] {
  const { choices = [], sources = [] } = player.graphs[board.colourToMove].at(board) ?? {};
  const moves = [
    ...new Set([...(player.repertoire.answerAt(board)?.moves ?? []), ...usualMoves(player, board)]),
  ];
  return moves.map((move) => {
    const habit = (choices.find((each) => each.move === move)?.sources.length ?? 0) / (sources.length || 1);
    return { move, chance: ADOPTION / moves.length + (1 - ADOPTION) * habit };
  });
}

/** The `size` likeliest positions that `present` lacks. It has the say wherever it has a move. */
export function buildBook(member: CoachedPlayer, present: Book, size: number, awaitsEngine: boolean): Built {
  const player = withLastingMoves(member);
  const { judge, repertoire } = player;
  const { colour } = present;
  const ownMoves = new Map<PositionKey, readonly MoveChance[]>();
  const added: Line[] = [];
  const lines: Line[] = [];
  let unanswered = 0;
  const decide = (line: Line): readonly MoveChance[] => {
    const inBook = pliesAfter(present, line);
    if (inBook.length > 0) return evenChances(inBook);
    const [moves, isFinal] = judge.finality(() => movesInUse(player, endOf(line)));
    if (moves.length > 0) added.push(line);
    else if (!isFinal) unanswered++;
    return moves;
  };
  const movesAfter = (line: Line): readonly MoveChance[] =>
    ownMoves.get(endOf(line).key()) ?? replyChances(player, colour, endOf(line));
  for (const { line } of likelyLines(movesAfter, LEAST_CHANCE)) {
    if (moverAt(line.length) !== colour) continue;
    // A position that waits for the engine holds its place, so that no more are searched than could be used.
    if (added.length + (awaitsEngine ? unanswered : 0) >= size) break;
    const moves = ownMoves.get(endOf(line).key()) ?? decide(line);
    ownMoves.set(endOf(line).key(), moves);
    lines.push(...moves.map(({ move }) => [...line, nextPly(line, move)]));
  }
  const book = withLines(emptyBook(colour), lines, 'both');
  const changeAfter = (line: Line): Correction | Mistake | undefined => {
    const usual = repertoire.habitsAt(endOf(line)).at(0);
    const kept = pliesAfter(book, line).map(({ move }) => move);
    if (usual === undefined || kept.includes(usual)) return undefined;
    const correction = correctionTo(player, line, nextPly(line, usual), kept[0]);
    return (isError(correction.judgement) && explained(player, correction)) || correction;
  };
  return {
    book,
    positions: [...ownMoves.values()].filter(({ length }) => length > 0).length,
    changes: added
      .flatMap((line) => changeAfter(line) ?? [])
      .filter(({ better }) => member.repertoire.moveAt(better.before) === better.move),
    gambits: added
      .flatMap((line) => pliesAfter(book, line))
      .filter((ply) => repertoire.isGambit(ply) && isError(judge.judge(ply))),
  };
}
