import type { Line } from '../../chess/line.js';
import type { EngineState } from '../player/sample.js';
import type { Mistake } from '../repertoire/correction.js';
import type { SparringGame } from './game.js';
import type { OwnRemark } from './remarks.js';
import type { SparringSummary } from './summary.js';

interface AtStage<Stage extends SparringGame['stage']> {
  readonly stage: Stage;
  readonly game: SparringGame;
  readonly line: Line;
}

export interface MoveScreen extends AtStage<'move'> {
  readonly remark: OwnRemark | undefined;
  /** The opponent has just erred, or threatens something. */
  readonly hasSomething: boolean;
  readonly engine: EngineState;
}

export interface MistakeScreen extends AtStage<'mistake'> {
  /** Absent if the engine has failed since. */
  readonly mistake: Mistake | undefined;
}

export interface EndScreen extends AtStage<'end'> {
  readonly summary: SparringSummary;
}

/** What a game shows at each of its stages. */
export type SparringScreen = MoveScreen | MistakeScreen | EndScreen;
