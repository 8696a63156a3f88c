import type { Board, PositionKey } from '../chess/board.js';
import type { PositionEval } from '../chess/evaluation.js';
import { type Centipawns, type EvalSource, scoreFor, winningChance } from '../chess/evaluation.js';
import { isSacrifice } from '../chess/exchange.js';
import { boardAfter } from '../chess/fen.js';
import { isMate, legalMoves } from '../chess/legalMoves.js';
import type { Ply } from '../chess/line.js';
import type { Move } from '../chess/move.js';
import { openingAt } from '../chess/openingNames.js';
import type { Popular } from '../model/tree/peers.js';

/** The mover's score before and after a move, and what that makes of it. */
export interface KnownJudgement {
  readonly verdict: 'sound' | 'dubious' | 'mistake';
  readonly before: Centipawns;
  readonly after: Centipawns;
}

export type Judgement = KnownJudgement | { readonly verdict: 'unknown' };

export type JudgedMove = Popular & KnownJudgement;

/** All that the judge goes by. */
interface Evidence {
  /** The first layer. It is the same for every report, and no engine is needed for it. */
  readonly modelEvals: EvalSource;
  /** At the judging depth. */
  readonly engineEvals: EvalSource;
  /** At the deeper depth. */
  readonly deeperEvals?: EvalSource;
  /** Commonest first. */
  readonly strongMoves: (board: Board) => readonly Popular[];
}

/** A position whose eval was lacking. */
interface Note {
  readonly board: Board;
  readonly isDeeper: boolean;
}

/** Winning chance given up. Lichess calls the second an inaccuracy. */
export const LIMITS = { dubious: 0.03, mistake: 0.05 };
/** Over a mistake's limit by what a deeper search may take off it. */
export const CLEAR_LOSS = 0.065;
/** An engine dislikes many a main line, such as 1…d5 against 1. e4, that masters' practice has shown to hold. */
const LIMITS_IN_THEORY = { dubious: 0.05, mistake: 0.1 };
/** A deeper search seldom takes back a greater loss than this, so none is spent on one. */
const MOST_DOUBTED_LOSS = { sacrifice: 0.15, named: 0.07 };
const SEVERITY: Record<KnownJudgement['verdict'], number> = { sound: 0, dubious: 1, mistake: 2 };
/** A move is theory with this many games of strong players, or as one of their main moves. */
const THEORY_GAMES = 200;
const MAIN_MOVE = { share: 0.25, games: 20 };
/** A move is recommended for its popularity only if strong players choose it this often. */
const MIN_POPULAR_SHARE = 0.04;
/** The worst that a recommended opening may leave: −0.8, less the 25 centipawns by which a deeper search may differ. */
export const PLAYABLE_CENTIPAWNS = -55;
/** The most that a quiet first move leaves Black: 1. b3 is within it, and 1. h4 is not. */
const LEVEL_CENTIPAWNS = 40;
const AFTER_FIRST_MOVE = new Set(legalMoves(boardAfter()).map((move) => boardAfter([move]).key()));

/** The winning chance given up, from 0 to 1. */
export function lossOf({ before, after }: Omit<KnownJudgement, 'verdict'>): number {
  return Math.max(0, winningChance(before) - winningChance(after));
}

/** By those evals alone, with no regard for theory. Nothing without them. */
export function quickLoss(
  evals: EvalSource,
  { before, move, after }: Pick<Ply, 'before' | 'move' | 'after'>,
): number | undefined {
  const here = evals(before.key());
  if (here?.bestLine.at(0) === move || isMate(after)) return 0;
  const next = evals(after.key());
  const colour = before.colourToMove;
  return (
    here &&
    next &&
    lossOf({ before: scoreFor(colour, here.centipawns), after: scoreFor(colour, next.centipawns) })
  );
}

export function isKnown(judgement: Judgement): judgement is KnownJudgement {
  return 'after' in judgement;
}

export function isError({ verdict }: Judgement): boolean {
  return verdict === 'dubious' || verdict === 'mistake';
}

function isTheory({ games, share }: Popular): boolean {
  return games >= THEORY_GAMES || (share >= MAIN_MOVE.share && games >= MAIN_MOVE.games);
}

/** A named defence that stands as well as those that are recommended is no worse for following a quiet first move. */
function isPlayableDefence(
  board: Board,
  move: Move,
  { before, after }: Omit<KnownJudgement, 'verdict'>,
): boolean {
  return (
    AFTER_FIRST_MOVE.has(board.key()) &&
    before <= LEVEL_CENTIPAWNS &&
    after >= PLAYABLE_CENTIPAWNS &&
    openingAt(board.after(move)) !== undefined
  );
}

/**
 * Says what a move is worth. It notes each position whose eval it was asked for and lacked, so that the engine
 * can search those and the question can be put again.
 */
export class Judge {
  private readonly strongJudged: Map<PositionKey, readonly JudgedMove[]> = new Map();
  private notes: Note[] = [];

  constructor(private readonly evidence: Evidence) {}

  get lacking(): readonly Board[] {
    return this.notes.filter(({ isDeeper }) => !isDeeper).map(({ board }) => board);
  }

  /** Those that it would like a deeper search of, before it faults a move. */
  get lackingDeeper(): readonly Board[] {
    return this.notes.filter(({ isDeeper }) => isDeeper).map(({ board }) => board);
  }

  forgetLacking(): void {
    this.notes = [];
  }

  judge({ before, move }: Pick<Ply, 'before' | 'move'>): Judgement {
    const { modelEvals, engineEvals } = this.evidence;
    const judgement = this.judgeBy(modelEvals, before, move) ?? this.judgeBy(engineEvals, before, move);
    if (!judgement) {
      this.notes.push({ board: before, isDeeper: false }, { board: before.after(move), isDeeper: false });
      return { verdict: 'unknown' };
    }
    return isError(judgement) && this.isInDoubt(before, move, judgement)
      ? this.judgeDeeper(before, move, judgement)
      : judgement;
  }

  isSound(ply: Pick<Ply, 'before' | 'move'>): boolean {
    return this.judge(ply).verdict === 'sound';
  }

  /** The engine's, with its line. */
  evalOf(board: Board): PositionEval | undefined {
    const found = this.evidence.engineEvals(board.key());
    if (!found) this.notes.push({ board, isDeeper: false });
    return found;
  }

  /** The engine's best move, and the deeper search's if there has been one. */
  bestMoves(board: Board): Move[] {
    return [this.evalOf(board), this.evidence.deeperEvals?.(board.key())].flatMap(
      (found) => found?.bestLine.slice(0, 1) ?? [],
    );
  }

  /** Strong players' moves that the model has evals for, commonest first. */
  strongMoves(board: Board): readonly JudgedMove[] {
    const judged =
      this.strongJudged.get(board.key()) ??
      this.evidence.strongMoves(board).flatMap((popular) => {
        const judgement = this.judgeBy(this.evidence.modelEvals, board, popular.move);
        return judgement ? { ...popular, ...judgement } : [];
      });
    this.strongJudged.set(board.key(), judged);
    return judged;
  }

  /** The usual ones of those that give up next to nothing. */
  mainMoves(board: Board): JudgedMove[] {
    return this.strongMoves(board).filter(
      (each) => each.share >= MIN_POPULAR_SHARE && lossOf(each) < LIMITS.dubious,
    );
  }

  /** For sifting many candidates by what is known: it notes nothing, and so costs no search. */
  tentatively<T>(ask: () => T): T {
    const { length } = this.notes;
    const answer = ask();
    this.notes.length = length;
    return answer;
  }

  /** The answer, and whether no search could change it. */
  finality<T>(ask: () => T): [answer: T, isFinal: boolean] {
    const { length } = this.notes;
    return [ask(), this.notes.length === length];
  }

  /**
   * What `check` makes of the first `count` candidates that it confirms; it also gets those so far. Evals are
   * noted for no more than could fill the list, so a refuted candidate costs another round of searches.
   */
  firstConfirmed<Candidate, T>(
    candidates: readonly Candidate[],
    count: number,
    check: (candidate: Candidate, confirmed: readonly T[]) => T | undefined,
  ): T[] {
    const confirmed: T[] = [];
    let placesTaken = 0;
    for (const candidate of candidates) {
      if (confirmed.length === count) break;
      const ask = (): [T | undefined, boolean] => this.finality(() => check(candidate, confirmed));
      const [found, isFinal] = placesTaken < count ? ask() : this.tentatively(ask);
      if (found !== undefined) confirmed.push(found);
      if (found !== undefined || !isFinal) placesTaken++;
    }
    return confirmed;
  }

  /** A search sees the point of a sacrifice late, and a line has its name because people have found it playable. */
  private isInDoubt(board: Board, move: Move, judgement: KnownJudgement): boolean {
    const loss = lossOf(judgement);
    return (
      (loss < MOST_DOUBTED_LOSS.named && openingAt(board.after(move)) !== undefined) ||
      (loss < MOST_DOUBTED_LOSS.sacrifice && this.isKnownSacrifice(board, move)) ||
      // The model faults the engine's own choice, so no better move could be named.
      this.tentatively(() => this.bestMoves(board)).includes(move)
    );
  }

  /** Most moves that leave a man to be taken are oversights, which nobody has named and no strong player makes. */
  private isKnownSacrifice(board: Board, move: Move): boolean {
    const isPlayed = this.evidence.strongMoves(board).some((each) => each.move === move);
    return (isPlayed || openingAt(board.after(move)) !== undefined) && isSacrifice(board, move);
  }

  /** The milder of the two verdicts. The first stands until the deeper search has been made. */
  private judgeDeeper(board: Board, move: Move, first: KnownJudgement): KnownJudgement {
    const { deeperEvals } = this.evidence;
    if (!deeperEvals) return first;
    const deeper = this.judgeBy(deeperEvals, board, move);
    if (deeper) return SEVERITY[deeper.verdict] < SEVERITY[first.verdict] ? deeper : first;
    this.notes.push({ board, isDeeper: true });
    // If the first search chooses the move, the second is not needed.
    if (deeperEvals(board.key())) this.notes.push({ board: board.after(move), isDeeper: true });
    return first;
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
    if (lossOf(scores) < LIMITS.dubious || isPlayableDefence(board, move, scores))
      return { verdict: 'sound', ...scores };
    const isInTheory = this.evidence.strongMoves(board).some((each) => each.move === move && isTheory(each));
    const limits = isInTheory ? LIMITS_IN_THEORY : LIMITS;
    if (lossOf(scores) >= limits.mistake) return { verdict: 'mistake', ...scores };
    return { verdict: lossOf(scores) >= limits.dubious ? 'dubious' : 'sound', ...scores };
  }
}
