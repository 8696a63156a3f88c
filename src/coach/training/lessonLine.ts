import type { Board } from '../../chess/board.js';
import { type Colour, moverAt } from '../../chess/colour.js';
import { materialToWin } from '../../chess/exchange.js';
import { endOf, type Line, nextPly, type Ply, repeatsPosition } from '../../chess/line.js';
import { materialLead } from '../../chess/material.js';
import { isCapture } from '../../chess/ply.js';
import { rankBy } from '../../stats/group.js';
import { replyChances } from '../player/chances.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { type Book, emptyBook, pliesAfter } from '../repertoire/book/book.js';
import { type LineToLearn, ownPlies } from '../repertoire/lineToLearn.js';
import { mainLinePly } from '../repertoire/theory.js';

/** The player's moves after the one to learn. */
const FURTHER_MOVES = { least: 4, most: 8 };
/** Each may cost a search. */
const TRIED_REPLIES = 3;

export function bookOf({ repertoire }: CoachedPlayer, colour: Colour): Book {
  return repertoire.chosen.books?.[colour] ?? emptyBook(colour);
}

/**
 * The book's likeliest; or the main line's; or the likeliest that is no mistake, since that has a place of its own;
 * or the engine's. Nothing is judged tentatively, or a later search could change the line between two steps.
 */
export function mainReplyTo(player: CoachedPlayer, colour: Colour, line: Line): Ply | undefined {
  const { judge } = player;
  const before = endOf(line);
  const chances = replyChances(player, colour, before);
  const inBook = rankBy(
    pliesAfter(bookOf(player, colour), line),
    (ply) => chances.find(({ move }) => move === ply.move)?.chance ?? 0,
  );
  const move =
    (inBook.find((ply) => !repeatsPosition(line, ply)) ?? mainLinePly(player, line))?.move ??
    chances
      .slice(0, TRIED_REPLIES)
      .find(({ move }) => ['sound', 'dubious'].includes(judge.judge({ before, move }).verdict))?.move ??
    judge.evalOf(before)?.bestLine.at(0);
  return move === undefined ? undefined : nextPly(line, move);
}

/** No check is given, and no capture comes next. */
function isQuiet(board: Board, reply: Ply | undefined): boolean {
  if (board.inCheck) return false;
  return reply ? !isCapture(reply) && !reply.after.inCheck : materialToWin(board) === 0;
}

/**
 * The subject, and then the main line until the player has made enough moves, the position is quiet and they have
 * their material back. If it does not come back, or the line breaks off, another quiet position is the end.
 */
export function lessonLine(player: CoachedPlayer, subject: LineToLearn): Line {
  const { colour } = subject;
  const further = (line: Line): number => ownPlies({ ...subject, line }).length - 1;
  const isLongEnough = (line: Line): boolean => further(line) >= FURTHER_MOVES.least;
  const quietEnds: Line[] = [];
  let { line } = subject;
  for (;;) {
    const isOwnTurn = moverAt(line.length) === colour;
    const next = isOwnTurn ? player.repertoire.plyAfter(line) : mainReplyTo(player, colour, line);
    if (!isOwnTurn && isQuiet(endOf(line), next)) {
      if (isLongEnough(line) && materialLead(endOf(line), colour) >= 0) return line;
      quietEnds.push(line);
    }
    if (!next || repeatsPosition(line, next) || further(line) >= FURTHER_MOVES.most)
      return quietEnds.find(isLongEnough) ?? quietEnds.at(-1) ?? (isOwnTurn ? line.slice(0, -1) : line);
    line = [...line, next];
  }
}
