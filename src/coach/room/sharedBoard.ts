import type { Place } from '../explorer/place.js';
import type { LineToLearn } from '../repertoire/lineToLearn.js';

/** What a coach shows in a channel. Its buttons hold all of it, so nothing is stored. */
export type SharedBoard =
  | { readonly kind: 'lesson' | 'course'; readonly subject: LineToLearn; readonly step: number }
  | { readonly kind: 'plan' | 'browser'; readonly place: Place };
