import { groupBy, rankBy } from '../stats/group.js';
import type { Board, PositionKey } from './board.js';
import { boardAfter } from './fen.js';
import { endOf, type Line, sharedLines } from './line.js';
import type { Move } from './move.js';

/** A move, and the sources that played it from this very position. */
export interface Choice<Source> {
  readonly move: Move;
  readonly sources: readonly Source[];
}

export interface Position<Source> {
  readonly board: Board;
  /** The commonest move order into it, and how many sources take that order. */
  readonly line: Line;
  readonly lineCount: number;
  /** All that reach it, by any move order, each once and in the order in which they were given. */
  readonly sources: readonly Source[];
  /** Commonest first. */
  readonly choices: readonly Choice<Source>[];
}

interface Visit<Source> {
  readonly source: Source;
  readonly moves: readonly Move[];
  readonly ply: number;
}

function isSameOrder<Source>(a: Visit<Source>, b: Visit<Source>): boolean {
  if (a.ply !== b.ply) return false;
  for (let ply = 0; ply < a.ply; ply++) if (a.moves[ply] !== b.moves[ply]) return false;
  return true;
}

/** The visits that came by the commonest move order. */
function usualOrder<Source>(visits: readonly Visit<Source>[]): Visit<Source>[] {
  const orders: Visit<Source>[][] = [];
  for (const visit of visits) {
    const same = orders.find(([first]) => isSameOrder(first, visit));
    if (same) same.push(visit);
    else orders.push([visit]);
  }
  return rankBy(orders, ({ length }) => length)[0];
}

function choicesAfter<Source>(visits: readonly Visit<Source>[]): Choice<Source>[] {
  const goingOn = visits.filter(({ moves, ply }) => ply < moves.length);
  const choices = Array.from(
    groupBy(goingOn, ({ moves, ply }) => moves[ply]),
    ([move, group]) => ({ move, sources: group.map(({ source }) => source) }),
  );
  return rankBy(choices, ({ sources }) => sources.length);
}

/**
 * Moves from the start, merged wherever they reach one position. A source is what they belong to: one of a
 * player's games, or a line of a repertoire. Most positions are met once, and are made only if asked for.
 */
export class PositionGraph<Source> {
  private readonly visits: Map<PositionKey, Visit<Source>[]> = new Map();
  private readonly made: Map<readonly Visit<Source>[], Position<Source>> = new Map();
  private readonly lineOf: (moves: readonly Move[]) => Line = sharedLines();

  constructor(
    readonly sources: readonly Source[],
    movesIn: (source: Source) => readonly Move[],
    maxPlies: number = Number.POSITIVE_INFINITY,
  ) {
    const start = boardAfter();
    const board = boardAfter();
    for (const source of sources) {
      const moves = movesIn(source);
      board.copyFrom(start);
      for (let ply = 0; ply <= Math.min(maxPlies, moves.length); ply++) {
        if (ply > 0) board.play(moves[ply - 1]);
        const here = this.visits.get(board.key()) ?? [];
        if (here.at(-1)?.source !== source) here.push({ source, moves, ply });
        this.visits.set(board.key(), here);
      }
    }
  }

  at(board: Board): Position<Source> | undefined {
    const visits = this.visits.get(board.key());
    return visits && this.make(visits);
  }

  /** Those that `minSources` or more reach, earliest first. */
  positions(minSources: number = 1): Position<Source>[] {
    const common = [...this.visits.values()].filter(({ length }) => length >= minSources);
    return rankBy(
      common.map((visits) => this.make(visits)),
      ({ line }) => -line.length,
    );
  }

  private make(visits: readonly Visit<Source>[]): Position<Source> {
    const known = this.made.get(visits);
    if (known) return known;
    const usual = usualOrder(visits);
    const line = this.lineOf(usual[0].moves.slice(0, usual[0].ply));
    const position = {
      board: endOf(line),
      line,
      lineCount: usual.length,
      sources: visits.map(({ source }) => source),
      choices: choicesAfter(visits),
    };
    this.made.set(visits, position);
    return position;
  }
}
