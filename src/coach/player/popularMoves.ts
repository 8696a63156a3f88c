import type { Board, PositionKey } from '../../chess/board.js';
import type { Move } from '../../chess/move.js';
import type { Model } from '../../model/model.js';
import { type Cohort, type Peers, type Popular, popularAmong, STRONG_CELLS } from '../../model/tree/peers.js';
import { moveTreeOf } from '../../model/tree/tree.js';
import { round, sum } from '../../stats/describe.js';

/** How often strong players choose a move, out of their games in its position. */
export interface StrongChoice {
  readonly share: number;
  readonly games: number;
}

interface PeerMoves {
  readonly peers: Peers;
  readonly games: number;
  readonly moves: readonly Popular[];
}

/** Fewer games say nothing about what a group prefers. */
const MIN_STRONG_GAMES = 20;
const MIN_PEER_GAMES = 40;

const MAX_REPLIES = 3;
const MIN_REPLY_SHARE = 0.07;

function gamesIn(moves: readonly Popular[]): number {
  return sum(moves.map(({ games }) => games));
}

/** What other people play in a position, commonest first. It says nothing of how good a move is. */
export class PopularMoves {
  private readonly strongAt: Map<PositionKey, Popular[]> = new Map();
  private readonly peersAt: Map<PositionKey, PeerMoves | undefined> = new Map();

  /** `cohorts` are the player's peers, ever more loosely. */
  constructor(
    private readonly model: Model,
    readonly cohorts: readonly Cohort[],
  ) {}

  strong(board: Board): Popular[] {
    const moves =
      this.strongAt.get(board.key()) ?? popularAmong(moveTreeOf(this.model).branchesAt(board), STRONG_CELLS);
    this.strongAt.set(board.key(), moves);
    return moves;
  }

  /** Nothing if they are seldom there. */
  strongChoice(board: Board, move: Move): StrongChoice | undefined {
    const moves = this.strong(board);
    const share = round(moves.find((each) => each.move === move)?.share ?? 0, 3);
    return gamesIn(moves) >= MIN_STRONG_GAMES ? { share, games: gamesIn(moves) } : undefined;
  }

  /** From the narrowest cohort that has enough games. */
  peers(board: Board): PeerMoves | undefined {
    if (!this.peersAt.has(board.key())) this.peersAt.set(board.key(), this.countPeers(board));
    return this.peersAt.get(board.key());
  }

  private countPeers(board: Board): PeerMoves | undefined {
    const branches = moveTreeOf(this.model).branchesAt(board);
    for (const { peers, cells } of this.cohorts) {
      const moves = popularAmong(branches, cells);
      if (gamesIn(moves) >= MIN_PEER_GAMES) return { peers, games: gamesIn(moves), moves };
    }
    return undefined;
  }

  /** The few of the peers' moves that are worth preparing for. */
  likelyReplies(board: Board): Popular[] {
    return (this.peers(board)?.moves ?? [])
      .slice(0, MAX_REPLIES)
      .filter(({ share }) => share >= MIN_REPLY_SHARE);
  }
}
