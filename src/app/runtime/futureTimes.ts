import { unlessDiskIsFull } from '../../../db/fullDisk.js';
import { resetFutureTimes } from '../../../db/futureTimes.js';
import type { Database } from '../../../db/open.js';
import { dueWeek } from '../../base/calendar.js';
import type { Log } from './log.js';

/** No server's post falls due sooner. */
const EARLIEST_POST = { weekday: 0, hour: 0, timeZone: 'Pacific/Kiritimati' };

/** Times that were stored while the clock ran ahead would hold up posts and syncs until it caught up. */
export function distrustFutureTimes(db: Database, log: Log): void {
  unlessDiskIsFull(() => {
    const values = resetFutureTimes(db, Date.now(), dueWeek(EARLIEST_POST, Date.now()));
    if (values > 0)
      log.warn({ values }, "stored times lay in the future and were reset: check this machine's clock");
  });
}
