import type { Colour } from '../../../chess/colour.js';
import type { BookChange } from './change.js';
import type { BookReport } from './coverage.js';
import type { StudyAddress, StudyTrouble } from './study.js';

export interface StudyNews {
  readonly colour: Colour;
  readonly study: (StudyAddress & { readonly trouble: StudyTrouble | undefined }) | undefined;
  /** Those that the member has not heard of, the latest first. */
  readonly updates: readonly BookChange[];
}

/** All that `/book` says of one colour. */
export interface BookStatus extends StudyNews {
  readonly isEmpty: boolean;
  /** Those that are drilled. */
  readonly positions: number;
  readonly report: BookReport;
  readonly lastChange: BookChange | undefined;
}
