import type { Board } from '../../chess/board.js';
import type { ByColour } from '../../chess/colour.js';
import { type Ply, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { type Opening, openingAt } from '../../chess/openingNames.js';
import { pathEnd, plyAfter, wholeLine } from '../../chess/path.js';
import { BAND_COUNT } from '../../model/players/bands.js';
import { type Cohort, cohortOf, type Peers, type Popular } from '../../model/tree/peers.js';
import { rankBy } from '../../stats/group.js';
import type { Merit } from '../explain/explain.js';
import { meritsOf } from '../explain/judged.js';
import { isError, type Judge, type Judgement } from '../judge.js';
import type { Note } from '../plans/guide/note.js';
import { isRecent, noteOn } from '../plans/guide/openings.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { PopularMoves } from '../player/popularMoves.js';
import { type Book, type BookMove, entryOf } from '../repertoire/book/book.js';
import type { Place } from './place.js';
import { type PointsScored, type PositionRecord, recordAt, type ScoredGame } from './records.js';

/** A move from the browser's position. Shares are absent where that group has too few games. */
export interface MoveRow {
  readonly ply: Ply;
  readonly strongShare: number | undefined;
  readonly peerShare: number | undefined;
  readonly own: PointsScored | undefined;
  readonly opponent: PointsScored | undefined;
  readonly inBook: BookMove | undefined;
}

/** A preparation's. Without `games`, they are no longer at hand. */
export interface PreparedOpponent {
  readonly name: string;
  readonly games: readonly ScoredGame[] | undefined;
}

export interface OwnGames {
  readonly games: ByColour<readonly ScoredGame[]>;
  /** The player's peers, ever more loosely. */
  readonly cohorts: readonly Cohort[];
}

/** All that is private. */
interface Viewer {
  readonly book: Book;
  readonly played: OwnGames | undefined;
  readonly against: PreparedOpponent | undefined;
}

export interface BrowserView {
  readonly place: Place;
  readonly board: Board;
  /** The last named position on the way. */
  readonly opening: Opening | undefined;
  /** The guide's, if it is about this very position or the one before. */
  readonly note: Note | undefined;
  readonly last?: { readonly ply: Ply; readonly judgement: Judgement; readonly merits: readonly Merit[] };
  readonly rows: readonly MoveRow[];
  /** How many more moves found no room. */
  readonly unlisted: number;
  readonly peers: Peers | undefined;
  /** Absent in public. */
  readonly viewer?: {
    readonly hasGames: boolean;
    readonly record: PositionRecord;
    readonly hasLastMove: boolean;
  };
  readonly opponent?: { readonly name: string; readonly record: PositionRecord | undefined };
  /** The path is a whole line, with a move of the viewer's, that their book is not known to have. */
  readonly canBeAdded: boolean;
}

/** Two rows of buttons. Other people's moves fill only the first. */
const MAX_ROWS = 10;
const POPULAR_ROWS = 5;
const LEAST_SHARE = 0.02;

function shareIn(record: PositionRecord | undefined, move: Move): number {
  return (record?.byMove.get(move)?.games ?? 0) / (record?.games || 1);
}

function lastMoveOf(judge: Judge, plies: readonly Ply[]): BrowserView['last'] {
  const ply = plies.at(-1);
  if (!ply) return undefined;
  const judgement = judge.judge(ply);
  // What a bad move does would read as praise.
  return { ply, judgement, merits: isError(judgement) ? [] : meritsOf(judge, plies.at(-2), ply) };
}

/** It reads stored evals only. Without a viewer, it is fit for anybody's eyes. */
export function browserView(
  { model, judge }: Pick<CoachedPlayer, 'model' | 'judge'>,
  place: Place,
  viewer?: Viewer,
): BrowserView {
  const { path, colour } = place;
  const { book, played, against } = viewer ?? {};
  // Without games there is no rating to choose peers by.
  const popular = new PopularMoves(model, played?.cohorts ?? [cohortOf(0, BAND_COUNT, undefined)]);
  const board = pathEnd(path);
  const own = recordAt(played?.games[colour] ?? [], board);
  const theirs = against?.games && recordAt(against.games, board);
  const inBook = book?.moves.get(board.key()) ?? [];
  const peers = popular.peers(board);
  const strongShare = (move: Move): number | undefined => popular.strongChoice(board, move)?.share;
  const peerShare = (move: Move): number | undefined =>
    peers && (peers.moves.find((each) => each.move === move)?.share ?? 0);
  const popularity = (move: Move): number => (strongShare(move) ?? 0) + (peerShare(move) ?? 0);
  // Each term outweighs those after it: the book's moves are never crowded out, and the opponent's come next.
  const weight = (move: Move): number =>
    (inBook.some((each) => each.move === move && !each.isOff) ? 1000 : 0) +
    100 * shareIn(theirs, move) +
    10 * shareIn(own, move) +
    popularity(move);

  const isCommon = ({ share }: Popular): boolean => share >= LEAST_SHARE;
  const common = [...popular.strong(board), ...(peers?.moves ?? [])].filter(isCommon).map(({ move }) => move);
  const personal = [
    ...inBook.map(({ move }) => move),
    ...(theirs?.byMove.keys() ?? []),
    ...own.byMove.keys(),
  ];
  const moves = new Set([...personal, ...rankBy(new Set(common), popularity).slice(0, POPULAR_ROWS)]);
  const last = lastMoveOf(judge, path.plies);
  const isInBook = (ply: Ply): boolean => {
    const entry = book && entryOf(book, ply);
    return entry !== undefined && !entry.isOff;
  };
  const line = wholeLine(path) ?? [];
  const note = noteOn(path.plies);
  return {
    place,
    board,
    opening: [path.from, ...path.plies.map(({ after }) => after)].map(openingAt).findLast(Boolean),
    note: note && isRecent(note, path) ? note : undefined,
    last,
    rows: rankBy(moves, weight)
      .slice(0, MAX_ROWS)
      .map((move) => ({
        ply: plyAfter(path, move),
        strongShare: strongShare(move),
        peerShare: peerShare(move),
        own: own.byMove.get(move),
        opponent: theirs?.byMove.get(move),
        inBook: inBook.find((each) => each.move === move),
      })),
    unlisted: Math.max(0, moves.size - MAX_ROWS),
    peers: peers?.peers,
    viewer: book && {
      hasGames: played !== undefined,
      record: own,
      hasLastMove: last !== undefined && entryOf(book, last.ply) !== undefined,
    },
    opponent: against && { name: against.name, record: theirs },
    canBeAdded: pliesBy(colour, line).length > 0 && !line.every(isInBook),
  };
}
