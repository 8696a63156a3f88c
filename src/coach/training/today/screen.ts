import type { MarkedAnswer, Solution } from '../../exercises/solution.js';
import type { Marked, Question } from '../question.js';
import type { KeptToday } from './today.js';

/** What came of an answer. */
export type Feedback =
  | ({ readonly kind: 'card' } & Marked)
  | ({ readonly kind: 'exercise'; readonly solution: Solution } & MarkedAnswer);

/** A right answer is told above whatever comes next. */
export type TodayScreen = KeptToday &
  (
    | { readonly kind: 'card'; readonly question: Question; readonly right?: Feedback }
    | { readonly kind: 'exercise'; readonly solution: Solution; readonly right?: Feedback }
    | { readonly kind: 'hint'; readonly solution: Solution; readonly missed?: MarkedAnswer }
    | { readonly kind: 'miss'; readonly feedback: Feedback }
    | { readonly kind: 'end'; readonly right?: Feedback; readonly due: number; readonly isEngineOff: boolean }
  );
