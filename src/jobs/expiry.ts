import {
  forgetHomeworkDueBefore,
  forgetPreparationsBefore,
  guildsWithHomework,
} from '../../db/assignments.js';
import { forgetChangeBefore } from '../../db/bookChanges.js';
import { forgetLessonsBefore } from '../../db/classLessons.js';
import { forgetShownFindingsBefore } from '../../db/findings.js';
import { EXPIRY_DAYS, expiredAccount, forgetAccount } from '../../db/forget.js';
import { guildOf } from '../../db/guilds.js';
import type { Database } from '../../db/open.js';
import { forgetPracticeBefore } from '../../db/practice.js';
import { forgetRoomsBefore } from '../../db/rooms.js';
import { forgetUploadsBefore } from '../../db/uploads.js';
import { emptyLog } from '../../db/writeAheadLog.js';
import { REMEMBERED_DAYS } from '../app/class/lessons.js';
import { yieldToEventLoop } from '../app/runtime/eventLoop.js';
import { dayIn } from '../base/calendar.js';
import { DAY_MS } from '../base/time.js';
import { KEPT_CHANGE_DAYS } from '../coach/repertoire/book/change.js';
import { KEPT_DAYS } from '../coach/training/homework.js';

const PRACTICE_DAYS = 60;

/** Deletes the games of players whom nobody has linked, or looked up lately, those of old attachments, and old preparation, homework, lessons, practice and changes to books. */
export async function expireGames(db: Database, signal: AbortSignal): Promise<void> {
  // The bot may have stopped while a backup kept it from doing this.
  emptyLog(db);
  forgetUploadsBefore(db, Date.now() - EXPIRY_DAYS * DAY_MS);
  forgetPreparationsBefore(db, Date.now() - EXPIRY_DAYS * DAY_MS);
  forgetShownFindingsBefore(db, Date.now() - EXPIRY_DAYS * DAY_MS);
  for (const id of guildsWithHomework(db))
    forgetHomeworkDueBefore(db, id, dayIn(guildOf(db, id).timeZone, Date.now()) - KEPT_DAYS);
  forgetLessonsBefore(db, Date.now() - REMEMBERED_DAYS * DAY_MS);
  forgetRoomsBefore(db, Date.now() - DAY_MS);
  forgetPracticeBefore(db, Date.now() - PRACTICE_DAYS * DAY_MS);
  while (!signal.aborted && forgetChangeBefore(db, Date.now() - KEPT_CHANGE_DAYS * DAY_MS))
    await yieldToEventLoop();
  while (!signal.aborted) {
    // One at a time, since a command may ask for the next one meanwhile.
    const account = expiredAccount(db, Date.now() - EXPIRY_DAYS * DAY_MS);
    if (!account) return;
    forgetAccount(db, account);
    await yieldToEventLoop();
  }
}
