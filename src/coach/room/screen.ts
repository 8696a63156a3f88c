import type { Line } from '../../chess/line.js';
import type { SparringScreen } from '../sparring/screen.js';
import type { QuizSolution } from './marking.js';
import type { MoveCount, Quiz, Room, RoomPlayer } from './room.js';
import type { QuizScore } from './scores.js';

interface OfRoom {
  readonly room: Room;
  /** This turn's. */
  readonly counts: readonly MoveCount[];
  readonly isOpen: boolean;
}

export interface QuizScreen extends OfRoom {
  readonly quiz: Quiz;
  /** It ends in the answer. */
  readonly line: Line;
  /** Absent while the position is being asked. */
  readonly result: { readonly solution: QuizSolution; readonly scores: readonly QuizScore[] } | undefined;
}

export interface GameScreen extends OfRoom {
  readonly sparring: SparringScreen;
}

/** What the channel sees. */
export type RoomScreen = QuizScreen | GameScreen;

/** What one member of a round sees of themselves. */
export interface Seat {
  readonly room: Room;
  readonly player: RoomPlayer;
  readonly isLinked: boolean;
}

export interface OwnResult extends Seat {
  readonly line: Line;
  /** With their vote alone. */
  readonly solution: QuizSolution;
  readonly score: QuizScore;
  readonly players: number;
  readonly positions: number;
}
