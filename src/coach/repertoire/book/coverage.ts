import type { PositionKey } from '../../../chess/board.js';
import { endOf, type Line, lineOf, nextPly, type Ply, pliesFrom } from '../../../chess/line.js';
import { mean } from '../../../stats/describe.js';
import { countEach, groupBy, rankBy } from '../../../stats/group.js';
import { type MoveChance, replyChances } from '../../player/chances.js';
import type { Advice, CoachedPlayer } from '../../player/coachedPlayer.js';
import { type GameRef, gameRef } from '../../player/gameRef.js';
import type { GameSide } from '../../player/sample.js';
import { checkMove, type Mistake } from '../correction.js';
import { type Book, isEmpty, pliesAfter } from './book.js';
import { type BookCheck, checkGame } from './check.js';

/** A line that ends in the opponent's move, and its chance in a game with the book's colour. */
export interface Likely {
  readonly line: Line;
  readonly chance: number;
}

export interface BookGap extends Likely {
  /** The player's games that came there. */
  readonly games: number;
  readonly answer: Ply | undefined;
}

/** Where a game and the book part. */
export interface Deviation extends Pick<BookCheck, 'outcome' | 'isUncovered'> {
  readonly line: Line;
  readonly played: Ply | undefined;
  readonly bookPlies: readonly Ply[];
}

export interface BookReport extends Advice {
  readonly games: number;
  readonly answeredPerGame: number;
  readonly outcomes: ReadonlyMap<BookCheck['outcome'], number>;
  /** The latest in each position. */
  readonly lapses: readonly (Deviation & { readonly game: GameRef })[];
  readonly gaps: readonly BookGap[];
  /** The first moves of branches that the player will hardly ever meet. */
  readonly rare: readonly Likely[];
}

const RARE_CHANCE = 1 / 1000;
/** Where nobody's games tell, opponents are taken to stay in the book this often. */
const UNKNOWN_STAYING = 0.5;
const SHOWN = { gaps: 3, lapses: 2 };
const RECENT_GAMES = 50;

export function deviationOf(
  { game }: GameSide,
  { outcome, ply, bookMoves, isUncovered }: BookCheck,
): Deviation {
  const line = lineOf(game.moves.slice(0, ply));
  const played = pliesFrom(endOf(line), ply, game.moves.slice(ply, ply + 1)).at(0);
  return { outcome, isUncovered, line, played, bookPlies: bookMoves.map((move) => nextPly(line, move)) };
}

/** The player's turns, likeliest first, whether or not the book has an answer; and the book's replies that are rare. */
function walk(player: CoachedPlayer, book: Book): { turns: Likely[]; rare: Likely[] } {
  const turns = new Map<PositionKey, Likely>();
  const rare = new Map<PositionKey, Likely>();
  const visit = (line: Line, chance: number): void => {
    const board = endOf(line);
    if (line.some(({ before }) => before.key() === board.key())) return;
    const inBook = pliesAfter(book, line);
    if (board.colourToMove === book.colour) {
      const other = turns.get(board.key());
      turns.set(board.key(), { line: other?.line ?? line, chance: chance + (other?.chance ?? 0) });
      if (chance / inBook.length >= RARE_CHANCE)
        for (const ply of inBook) visit([...line, ply], chance / inBook.length);
      return;
    }
    const known = replyChances(player, book.colour, board);
    const guessed = inBook.map(({ move }): MoveChance => ({ move, chance: UNKNOWN_STAYING / inBook.length }));
    const replies = known.length > 0 ? known : guessed;
    for (const reply of replies)
      if (chance * reply.chance >= RARE_CHANCE)
        visit([...line, nextPly(line, reply.move)], chance * reply.chance);
    if (!player.popular.peers(board)) return;
    for (const ply of inBook) {
      const own = chance * (known.find(({ move }) => move === ply.move)?.chance ?? 0);
      if (own < RARE_CHANCE) rare.set(ply.after.key(), { line: [...line, ply], chance: own });
    }
  };
  visit([], 1);
  return {
    turns: rankBy(turns.values(), ({ chance }) => chance),
    rare: rankBy(
      [...rare].flatMap(([key, each]) => (turns.has(key) ? [] : each)),
      ({ line }) => -line.length,
    ),
  };
}

export function likelyTurns(player: CoachedPlayer, book: Book): Likely[] {
  return walk(player, book).turns;
}

export function bookReport(player: CoachedPlayer, book: Book): BookReport {
  const { judge, graphs, sample } = player;
  const { turns, rare } = walk(player, book);
  const gaps = turns
    .filter(({ line }) => !isEmpty(book) && pliesAfter(book, line).length === 0)
    .slice(0, SHOWN.gaps)
    .map(({ line, chance }) => ({
      line,
      chance,
      games: graphs[book.colour].at(endOf(line))?.sources.length ?? 0,
      answer: judge.answerAfter(line),
    }));
  const checked = sample.played
    .filter(({ colour }) => colour === book.colour)
    .slice(0, RECENT_GAMES)
    .map((side) => ({ side, result: checkGame(book, side.game.moves) }));
  const lapses = checked
    .filter(({ result }) => result.outcome === 'left')
    .map(({ side, result }) => ({ ...deviationOf(side, result), game: gameRef(side) }));
  return {
    games: checked.length,
    answeredPerGame: checked.length > 0 ? mean(checked.map(({ result }) => result.answered)) : 0,
    outcomes: countEach(checked.map(({ result }) => result.outcome)),
    lapses: Array.from(groupBy(lapses, ({ line }) => endOf(line).key()).values(), ([latest]) => latest).slice(
      0,
      SHOWN.lapses,
    ),
    gaps,
    rare,
    unjudged: gaps.flatMap(({ line }) => judge.unjudgedAt(endOf(line))),
  };
}

export interface Refutations extends Advice {
  /** How many of the book's own moves have been judged. */
  readonly judged: number;
  readonly mistakes: readonly Mistake[];
}

/** Each costs two searches. */
const VETTED_MOVES = 60;

/** Among the book's own moves that are likeliest to come, in those positions. */
export function refutationsIn(
  player: CoachedPlayer,
  book: Book,
  positions: readonly PositionKey[],
): Refutations {
  const wanted = new Set(positions);
  const moves = likelyTurns(player, book)
    .filter(({ line }) => wanted.has(endOf(line).key()))
    .flatMap(({ line }) => pliesAfter(book, line).map((ply) => ({ line, ply })))
    .slice(0, VETTED_MOVES)
    .map((each) => ({ ...each, verdict: player.judge.judge(each.ply.before, each.ply.move).verdict }));
  const checked = moves
    .filter(({ verdict }) => verdict === 'mistake' || verdict === 'unknown')
    .map(({ line, ply }) => checkMove(player, line, ply));
  return {
    judged: moves.filter(({ verdict }) => verdict !== 'unknown').length,
    mistakes: checked.flatMap(({ found }) => found ?? []),
    unjudged: checked.flatMap(({ unjudged }) => unjudged),
  };
}
