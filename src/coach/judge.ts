import type { Board, PositionKey } from '../chess/board.js';
import { type Colour, moverAt } from '../chess/colour.js';
import { type Centipawns, type EvalSource, scoreFor, winningChance } from '../chess/evaluation.js';
import { endOf, type Line, makePly, nextPly, type Ply, pliesBy } from '../chess/line.js';
import type { Move } from '../chess/move.js';
import type { Popular } from '../model/tree/peers.js';
import { rankBy } from '../stats/group.js';

/** The mover's score before and after a move, and what that makes of it. */
export interface KnownJudgement {
  readonly verdict: 'sound' | 'dubious' | 'mistake';
  readonly before: Centipawns;
  readonly after: Centipawns;
}

/** A move that the player makes on purpose is not judged at all. */
export type Judgement = KnownJudgement | { readonly verdict: 'unknown' } | { readonly verdict: 'deliberate' };

type JudgedMove = Popular & KnownJudgement;

/** A move that is not known to be sound, and the one to play in its place. */
export interface Correction {
  readonly played: Ply;
  readonly judgement: Judgement;
  readonly instead: Ply;
}

/** All that the judge goes by. */
export interface Evidence {
  /** The first layer. It is the same for every report, and no engine is needed for it. */
  readonly modelEvals: EvalSource;
  /** At the judging depth. */
  readonly engineEvals: EvalSource;
  /** Commonest first, as are the habits. */
  readonly strongMoves: (board: Board) => readonly Popular[];
  /** Of those who are rated above the player. */
  readonly strongerMoves: (board: Board) => readonly Popular[];
  /** What the player has said that they play on purpose. */
  readonly deliberateMoves: ReadonlyMap<PositionKey, Move>;
  /** The moves that the player has made more than once. */
  readonly habits: (board: Board) => readonly Move[];
}

/** Winning chance given up. Lichess calls the second an inaccuracy. */
export const LIMITS = { dubious: 0.03, mistake: 0.05 };
/** An engine dislikes many a main line, such as 1…d5 against 1. e4, that masters' practice has shown to hold. */
const LIMITS_IN_THEORY = { dubious: 0.05, mistake: 0.1 };

/** A move is theory with this many games of strong players, or as one of their main moves. */
const THEORY_GAMES = 200;
const MAIN_MOVE = { share: 0.25, games: 20 };

/** A move is recommended for its popularity only if strong players choose it this often. */
const MIN_POPULAR_SHARE = 0.04;

/** Each costs a search. */
const TRIED_STRONGER_MOVES = 2;

const UNKNOWN: Judgement = { verdict: 'unknown' };

/** The winning chance given up, from 0 to 1. */
export function lossOf({ before, after }: Omit<KnownJudgement, 'verdict'>): number {
  return Math.max(0, winningChance(before) - winningChance(after));
}

export function isKnown(judgement: Judgement): judgement is KnownJudgement {
  return 'after' in judgement;
}

export function isError({ verdict }: Judgement): boolean {
  return verdict === 'dubious' || verdict === 'mistake';
}

export function isWorthKeeping({ verdict }: Judgement): boolean {
  return verdict === 'sound' || verdict === 'deliberate';
}

function isTheory({ games, share }: Popular): boolean {
  return games >= THEORY_GAMES || (share >= MAIN_MOVE.share && games >= MAIN_MOVE.games);
}

/** Says what a move is worth, and which one this player should play. Every screen asks it, so that they agree. */
export class Judge {
  private readonly strongJudged: Map<PositionKey, readonly JudgedMove[]> = new Map();

  constructor(private readonly evidence: Evidence) {}

  judge(board: Board, move: Move): Judgement {
    const { modelEvals, engineEvals, deliberateMoves } = this.evidence;
    if (deliberateMoves.get(board.key()) === move) return { verdict: 'deliberate' };
    return this.judgeBy(modelEvals, board, move) ?? this.judgeBy(engineEvals, board, move) ?? UNKNOWN;
  }

  /** Strong players' usual moves that the model shows to give up next to nothing, commonest first. */
  mainMoves(board: Board): JudgedMove[] {
    return this.judgedByModel(board).filter(
      (each) => each.share >= MIN_POPULAR_SHARE && lossOf(each) < LIMITS.dubious,
    );
  }

  /** The one move for the position: the first preferred one that is sound, or else the engine's best. */
  answerAt(board: Board): Move | undefined {
    for (const move of this.preferredAt(board)) if (isWorthKeeping(this.judge(board, move))) return move;
    const best = this.evidence.engineEvals(board.key())?.bestLine.at(0);
    return best !== undefined && isWorthKeeping(this.judge(board, best)) ? best : undefined;
  }

  get deliberateCount(): number {
    return this.evidence.deliberateMoves.size;
  }

  hasDeliberateMove(board: Board): boolean {
    return this.evidence.deliberateMoves.has(board.key());
  }

  answerAfter(line: Line): Ply | undefined {
    const move = this.answerAt(endOf(line));
    return move === undefined ? undefined : nextPly(line, move);
  }

  /** Nothing if the move is sound, or if no better one is known. */
  correctionOf(played: Ply): Correction | undefined {
    const { before, index, move } = played;
    const judgement = this.judge(before, move);
    const answer = isWorthKeeping(judgement) ? undefined : this.answerAt(before);
    return answer === undefined ? undefined : { played, judgement, instead: makePly(before, index, answer) };
  }

  /** The correction of that colour's first dubious move or mistake. */
  firstErrorIn(line: Line, colour: Colour): Correction | undefined {
    return pliesBy(colour, line)
      .flatMap((ply) => this.correctionOf(ply) ?? [])
      .find(({ judgement }) => isError(judgement));
  }

  /** The positions whose evals could still change what is said of that colour's moves along the line, and at its end. */
  unjudgedAlong(line: Line, colour: Colour): Board[] {
    const atEnd = moverAt(line.length) === colour ? this.unjudgedAt(endOf(line)) : [];
    return [...pliesBy(colour, line).flatMap((ply) => this.unjudgedFor(ply)), ...atEnd];
  }

  /** The same, for one move. */
  unjudgedFor({ before, move, after }: Ply): Board[] {
    const own = this.judge(before, move).verdict === 'unknown' ? [before, after] : [];
    return [...own, ...this.unjudgedAt(before)];
  }

  /** The same, for the answer in one position. */
  unjudgedAt(board: Board): Board[] {
    const unjudged = this.answerAt(board) === undefined ? [board] : [];
    for (const move of this.preferredAt(board)) {
      const judgement = this.judge(board, move);
      if (isWorthKeeping(judgement)) break;
      if (judgement.verdict === 'unknown') unjudged.push(board, board.after(move));
    }
    return unjudged;
  }

  /** The moves that this player would find and keep most easily come first. */
  private *preferredAt(board: Board): Generator<Move> {
    const { deliberateMoves, habits, strongerMoves } = this.evidence;
    const movesIn = (popular: readonly Popular[]): Move[] => popular.map(({ move }) => move);
    const deliberate = deliberateMoves.get(board.key());
    if (deliberate !== undefined) yield deliberate;
    yield* habits(board);
    yield* movesIn(this.mainMoves(board));
    yield* movesIn(rankBy(this.judgedByModel(board), (each) => -lossOf(each)));
    yield* movesIn(strongerMoves(board).slice(0, TRIED_STRONGER_MOVES));
  }

  private judgedByModel(board: Board): readonly JudgedMove[] {
    const known = this.strongJudged.get(board.key());
    if (known) return known;
    const judged = this.evidence.strongMoves(board).flatMap((popular) => {
      const judgement = this.judgeBy(this.evidence.modelEvals, board, popular.move);
      return judgement ? { ...popular, ...judgement } : [];
    });
    this.strongJudged.set(board.key(), judged);
    return judged;
  }

  /** Two engines' scores differ by as much as a dubious move gives up, so both evals are one engine's. */
  private judgeBy(evals: EvalSource, board: Board, move: Move): KnownJudgement | undefined {
    const here = evals(board.key());
    // A search of the next position often contradicts the one that chose this move.
    const next = here?.bestLine.at(0) === move ? here : evals(board.after(move).key());
    if (!here || next?.engine !== here.engine) return undefined;
    const scores = {
      before: scoreFor(board.colourToMove, here.centipawns),
      after: scoreFor(board.colourToMove, next.centipawns),
    };
    const isInTheory = this.evidence.strongMoves(board).some((each) => each.move === move && isTheory(each));
    const limits = isInTheory ? LIMITS_IN_THEORY : LIMITS;
    if (lossOf(scores) >= limits.mistake) return { verdict: 'mistake', ...scores };
    return { verdict: lossOf(scores) >= limits.dubious ? 'dubious' : 'sound', ...scores };
  }
}
