import type { Board } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { endOf, type Line, movesOf, pliesBy } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { sum } from '../../stats/describe.js';
import { rankBy } from '../../stats/group.js';
import { isKnown, lossOf } from '../judge.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn, gamesThrough, type PlayerPosition, reachOf } from '../player/graphs.js';
import { type Book, isEmpty, pliesAfter } from '../repertoire/book/book.js';
import { chosenAt } from '../repertoire/chosenMoves.js';
import type { LikelyLine } from '../repertoire/likelyLines.js';
import { type Counted, costOf, countedLoss } from './finding.js';

/** A position that the player often meets, and has no settled answer to. */
export interface Gap extends Counted {
  readonly kind: 'gap';
  readonly tried: readonly { readonly move: Move; readonly games: number }[];
}

/** A likely position that the player's book has no answer to. It depends on the book, so it is never stored. */
export interface BookGap extends Counted {
  readonly kind: 'bookGap';
  /** In a game with the book's colour. */
  readonly chance: number;
}

const MIN_GAP_GAMES = 6;
const MIN_GAP_ANSWERS = 3;
const MAX_GAPS = 3;
/** The winning chance that a club player gives up in a position that they have not prepared. */
const UNPREPARED_LOSS = 0.025;
/** Visits with that loss, added to the real ones. */
const PRIOR_VISITS = 2;

export function isGap({ line, choices, sources }: PlayerPosition): boolean {
  return (
    line.length > 0 &&
    sources.length >= MIN_GAP_GAMES &&
    choices.length >= MIN_GAP_ANSWERS &&
    2 * choices[0].sources.length <= sources.length
  );
}

/** Advice further down a line must not build on a move that other advice replaces. */
export function followsAdvice({ repertoire, graphs }: CoachedPlayer, colour: Colour, line: Line): boolean {
  return pliesBy(colour, line).every((ply) => {
    const position = graphs[colour].at(ply.before);
    const isKept = !(position && isGap(position)) && repertoire.keeps(ply) && !repertoire.rulesOut(ply);
    return isKept || (repertoire.answerAt(ply.before)?.moves.includes(ply.move) ?? true);
  });
}

/** Of having no good move ready. `chance` is that of the position, in a game with its colour. */
export function unpreparedCost(
  { graphs, judge, repertoire, sample }: CoachedPlayer,
  before: Board,
  chance: number,
): number {
  const graph = graphs[before.colourToMove];
  const lossBy = (move: Move): number => {
    const judgement = judge.judge({ before, move });
    if (repertoire.keeps({ before, move })) return 0;
    return isKnown(judgement) ? countedLoss(lossOf(judgement)) : UNPREPARED_LOSS;
  };
  const { choices = [], sources = [] } = graph.at(before) ?? {};
  const lost = judge.tentatively(() => sum(choices.map((each) => each.sources.length * lossBy(each.move))));
  const lossPerVisit = (lost + PRIOR_VISITS * UNPREPARED_LOSS) / (sources.length + PRIOR_VISITS);
  return costOf((graph.sources.length / (sample.games.length || 1)) * chance * lossPerVisit);
}

export function gapsOf(player: CoachedPlayer): Gap[] {
  const { graphs, judge, repertoire } = player;
  const unsettled = decisionsIn(graphs, MIN_GAP_GAMES).filter(
    (position) => isGap(position) && chosenAt(repertoire.chosen, position.board).length === 0,
  );
  const isReached = ({ board, line }: PlayerPosition): boolean =>
    followsAdvice(player, board.colourToMove, line);
  const worstFirst = rankBy(unsettled, ({ sources, choices }) => sources.length - choices[0].sources.length);
  return judge.firstConfirmed(worstFirst, MAX_GAPS, (position): Gap | undefined =>
    isReached(position)
      ? {
          kind: 'gap',
          colour: position.board.colourToMove,
          moves: movesOf(position.line),
          times: position.sources.length,
          cost: unpreparedCost(player, position.board, reachOf(graphs, position)),
          tried: position.choices.map(({ move, sources }) => ({ move, games: sources.length })),
        }
      : undefined,
  );
}

/** The likeliest first. An empty book has none. */
export function bookGaps(player: CoachedPlayer, book: Book, turns: readonly LikelyLine[]): BookGap[] {
  const { colour } = book;
  return turns
    .filter(({ line }) => !isEmpty(book) && pliesAfter(book, line).length === 0)
    .slice(0, MAX_GAPS)
    .map(({ line, chance }) => ({
      kind: 'bookGap',
      colour,
      moves: movesOf(line),
      times: gamesThrough(player.graphs, colour, line).length,
      cost: unpreparedCost(player, endOf(line), chance),
      chance,
    }));
}
