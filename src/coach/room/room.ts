import type { Move } from '../../chess/move.js';
import { countEach, rankBy } from '../../stats/group.js';
import type { SparringGame } from '../sparring/game.js';

/** What was made of the moves in one position of a round. */
export interface Marks {
  /** The answer, and every other move that was found sound. */
  readonly right: readonly Move[];
  /** Those that somebody gave, and the engine did not get to. */
  readonly unjudged: readonly Move[];
}

/** A round. Each position takes two turns: it is asked, and then its answer is shown. */
export interface Quiz {
  readonly kind: 'quiz';
  readonly title: string;
  /** Each from the first move, and its last move is the answer. */
  readonly lines: readonly (readonly Move[])[];
  /** The position on screen. */
  readonly at: number;
  /** For each position whose answer has been shown. */
  readonly marks: readonly Marks[];
}

/** The database stores it, so its fields keep their names. */
export type RoomActivity = Quiz | { readonly kind: 'game'; readonly game: SparringGame };

export interface RoomChannel {
  readonly guildId: string;
  readonly channelId: string;
  readonly hostId: string | undefined;
}

/** A room changes only when this falls due, so a button that moves it on just brings this forward. */
export interface Deadline {
  readonly next: 'step' | 'end';
  readonly dueAtMs: number;
}

/** A round or a game that a channel plays together. */
export interface Room extends RoomChannel, Deadline {
  readonly id: number;
  readonly turn: number;
  readonly isOver: boolean;
  /** Absent until it has been posted. */
  readonly message: { readonly id: string; readonly page: number } | undefined;
  readonly activity: RoomActivity;
}

export interface Vote {
  readonly turn: number;
  readonly userId: string;
  readonly move: Move;
}

export interface RoomPlayer {
  readonly userId: string;
  readonly number: number;
  /** They have agreed to have their name in the scores. */
  readonly isNamed: boolean;
  readonly rating: number | undefined;
}

export interface MoveCount {
  readonly move: Move;
  readonly votes: number;
}

/** From the first vote, so that no time runs while the host is still talking. */
export const VOTING_MS: Record<RoomActivity['kind'], number> = { quiz: 60_000, game: 30_000 };
/** To read why the room's move is a mistake. */
const READING_MS = 20_000;
const ABANDONED_MS = 20 * 60_000;
/** After this, anybody may stand in for the host. */
export const HOST_AWAY_MS: number = 3 * 60_000;

export function takesVotes(activity: RoomActivity): boolean {
  return activity.kind === 'quiz' ? activity.marks.length === activity.at : activity.game.stage === 'move';
}

export function isOpenForVotes({ isOver, dueAtMs, activity }: Room, nowMs: number): boolean {
  return !isOver && nowMs < dueAtMs && takesVotes(activity);
}

export function isFinished(activity: RoomActivity): boolean {
  return activity.kind === 'quiz'
    ? activity.marks.length === activity.lines.length
    : activity.game.stage === 'end';
}

/** Of a turn that has just begun. */
export function deadlineFor(activity: RoomActivity, nowMs: number): Deadline {
  return activity.kind === 'game' && activity.game.stage === 'mistake'
    ? { next: 'step', dueAtMs: nowMs + READING_MS }
    : { next: 'end', dueAtMs: nowMs + ABANDONED_MS };
}

export function isHostAway({ next, dueAtMs }: Room, nowMs: number): boolean {
  return next === 'end' && nowMs >= dueAtMs - ABANDONED_MS + HOST_AWAY_MS;
}

/** Each position of a round has a message of its own, so that the channel's talk cannot bury it. */
export function pageOf(activity: RoomActivity): number {
  return activity.kind === 'quiz' ? activity.at : 0;
}

/** The most voted first, and of two alike the one that had a vote first. */
export function tally(votes: readonly Vote[], turn: number): MoveCount[] {
  const counts = countEach(votes.filter((vote) => vote.turn === turn).map(({ move }) => move));
  return rankBy(counts, ([, count]) => count).map(([move, count]) => ({ move, votes: count }));
}
