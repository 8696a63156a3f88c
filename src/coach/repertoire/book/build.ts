import type { Board, PositionKey } from '../../../chess/board.js';
import { endOf, type Line, nextPly, type Ply } from '../../../chess/line.js';
import { rankBy } from '../../../stats/group.js';
import { gambitMoves, isAmong } from '../../findings/gambits.js';
import { isError } from '../../judge.js';
import { replyChances } from '../../player/chances.js';
import type { Advice, CoachedPlayer } from '../../player/coachedPlayer.js';
import { checkMove, type Mistake } from '../correction.js';
import { type Book, emptyBook, pliesAfter, type WholeBook } from './book.js';
import { withLines } from './edit.js';

/** A position in which the book's move is not the player's usual one. */
export interface Change {
  readonly line: Line;
  readonly usual: Ply;
  readonly games: number;
  readonly answer: Ply;
  /** Absent if the usual move is only a little worse. */
  readonly mistake: Mistake | undefined;
}

export interface Built extends Advice {
  readonly book: WholeBook;
  readonly positions: number;
  /** The likeliest first. */
  readonly changes: readonly Change[];
  /** Chosen gambits that stay, though the engine would not play them. */
  readonly gambits: readonly Ply[];
}

/** A position with the player to move, and its chance in a game. */
interface Waiting {
  readonly line: Line;
  readonly chance: number;
}

export const BOOK_SIZES = [25, 50, 100] as const;

/** That a player makes a move of their book which they have never made. It rises to 1 with their habit. */
const ADOPTION = 0.3;
const MIN_HABIT_GAMES = 2;

/** The `size` likeliest positions. `present` has the say wherever it has a move, and those positions are not counted. */
export function buildBook(player: CoachedPlayer, present: Book, size: number, awaitsEngine: boolean): Built {
  const { judge, graphs } = player;
  const { colour } = present;
  const chosenGambits = gambitMoves(graphs);
  const waiting = new Map<PositionKey, Waiting>();
  const done = new Set<PositionKey>();
  const lines: Line[] = [];
  const changes: Change[] = [];
  const gambits: Ply[] = [];
  const unjudged: Board[] = [];

  const wait = (line: Line, chance: number): void => {
    const key = endOf(line).key();
    const other = waiting.get(key);
    // A second move order into a position is kept too.
    if (other || done.has(key)) lines.push(line);
    if (!done.has(key))
      waiting.set(key, { line: other?.line ?? line, chance: chance + (other?.chance ?? 0) });
  };
  const waitForReplies = (line: Line, chance: number): void => {
    for (const reply of replyChances(player, colour, endOf(line)))
      wait([...line, nextPly(line, reply.move)], chance * reply.chance);
  };

  const answerAfter = (line: Line): Ply | undefined => {
    const habit = graphs[colour].at(endOf(line))?.choices.at(0);
    const usual = habit && nextPly(line, habit.move);
    if (usual && isAmong(chosenGambits, usual)) {
      if (isError(judge.judge(usual.before, usual.move))) gambits.push(usual);
      return usual;
    }
    unjudged.push(...judge.unjudgedAt(endOf(line)));
    const answer = judge.answerAfter(line);
    if (answer && usual && habit.sources.length >= MIN_HABIT_GAMES && answer.move !== usual.move) {
      const checked = checkMove(player, line, usual);
      unjudged.push(...checked.unjudged);
      changes.push({ line, usual, games: habit.sources.length, answer, mistake: checked.found });
    }
    return answer;
  };

  if (colour === 'white') wait([], 1);
  else waitForReplies([], 1);
  const answered = new Set<PositionKey>();
  for (let claimed = 0; claimed < size && waiting.size > 0; ) {
    const [[key, { line, chance }]] = rankBy(waiting, ([, each]) => each.chance);
    waiting.delete(key);
    done.add(key);
    const kept = pliesAfter(present, line).at(0);
    const asked = unjudged.length;
    const answer = kept ?? answerAfter(line);
    // A position that waits for the engine holds its place, so that no more are searched than could be used.
    if (!kept && (answer || (unjudged.length > asked && awaitsEngine))) claimed++;
    if (!answer) continue;
    answered.add(key);
    lines.push([...line, answer]);
    const position = graphs[colour].at(answer.before);
    const played = position?.choices.find(({ move }) => move === answer.move)?.sources.length ?? 0;
    const habit = kept ? 1 : played / (position?.sources.length ?? 1);
    waitForReplies([...line, answer], chance * (ADOPTION + (1 - ADOPTION) * habit));
  }
  const useful = lines.filter(
    (line) => endOf(line).colourToMove !== colour || answered.has(endOf(line).key()),
  );
  const book = withLines(emptyBook(colour), useful, 'both');
  return { book, positions: answered.size, changes, gambits, unjudged };
}
