import { legalMoves } from '../../chess/legalMoves.js';
import { nextPly, type Ply } from '../../chess/line.js';
import type { Move } from '../../chess/move.js';
import { rankBy } from '../../stats/group.js';
import { isWorthKeeping, type Judgement } from '../judge.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import type { StrongChoice } from '../player/popularMoves.js';
import type { Card, Drill } from './deck.js';

const OPTIONS = 4;

function usualMove({ graphs }: CoachedPlayer, { answer: { before } }: Card): Move | undefined {
  return graphs[before.colourToMove].at(before)?.choices.at(0)?.move;
}

/** The answer among the moves that tempt: the player's own, and their peers'. Sorted, so that order gives nothing away. */
export function optionsFor(player: CoachedPlayer, card: Card): Ply[] {
  const { before: board, move: answer } = card.answer;
  const soundLast = (moves: readonly Move[]): Move[] =>
    rankBy(moves, (move) => Number(player.judge.judge(board, move).verdict !== 'sound'));
  const ofPeers = (player.popular.peers(board)?.moves ?? []).map(({ move }) => move);
  const moves = [
    answer,
    usualMove(player, card) ?? answer,
    ...soundLast(ofPeers),
    ...soundLast(legalMoves(board)),
  ];
  return [...new Set(moves)]
    .slice(0, OPTIONS)
    .map((move) => nextPly(card.line, move))
    .sort((a, b) => a.san.localeCompare(b.san, 'en'));
}

export interface MarkedMove {
  readonly ply: Ply;
  readonly judgement: Judgement;
  readonly strong: StrongChoice | undefined;
}

export interface Marking extends Advice {
  readonly isRight: boolean;
  /** Another sound move passes too, but a goal is one line, so there it is still a slip of memory. */
  readonly isPassed: boolean;
  /** Whether the given move is what the player most often does there. */
  readonly isUsual: boolean;
  readonly given: MarkedMove;
  readonly answer: MarkedMove;
}

export function mark(player: CoachedPlayer, drill: Drill, move: Move): Marking {
  const { judge, popular } = player;
  const marked = (ply: Ply): MarkedMove => ({
    ply,
    judgement: judge.judge(ply.before, ply.move),
    strong: popular.strongChoice(ply.before, ply.move),
  });
  const given = marked(nextPly(drill.line, move));
  const isRight = move === drill.answer.move;
  return {
    isRight,
    isPassed: isRight || (isWorthKeeping(given.judgement) && drill.source !== 'goal'),
    isUsual: move === usualMove(player, drill),
    given,
    answer: marked(drill.answer),
    unjudged: given.judgement.verdict === 'unknown' ? [given.ply.before, given.ply.after] : [],
  };
}

/** What a drill shows next. */
export type DrillStep = (
  | { readonly kind: 'empty' }
  | { readonly kind: 'resting'; readonly positions: number; readonly waitMs: number }
  | {
      readonly kind: 'question';
      readonly drill: Drill;
      readonly options: readonly Ply[];
      readonly due: number;
    }
  | {
      readonly kind: 'marked';
      readonly drill: Drill;
      readonly marking: Marking;
      readonly waitMs: number;
      readonly due: number;
    }
) & {
  /** The player has just answered a question that was no longer open. */
  readonly followsClosed?: boolean;
};
