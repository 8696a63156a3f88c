import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { saveUpload, uploadOf } from '../../../db/uploads.js';
import type { Sample } from '../../coach/player/sample.js';
import type { Window } from '../../coach/player/window.js';
import type { Extract } from '../../games/extract.js';
import type { Services } from '../runtime/services.js';
import { extractSample } from './fileSample.js';

/** Keeps what a report used of a file, so that its buttons work. */
export function keepUpload({ db }: Services, id: string, userId: string, extract: Extract): void {
  unlessDiskIsFull(() => saveUpload(db, id, userId, extract, Date.now()));
}

/** Nothing if it is no longer kept. */
export function keptSample({ db }: Services, id: string, window: Window): Sample | undefined {
  const extract = uploadOf(db, id);
  return extract && extractSample(extract, window);
}
