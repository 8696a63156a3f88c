import { stringify } from 'csv-stringify/sync';
import { ROSTER_DAYS, type RosterRow, trendOf } from '../coach/club/class/classRoster.js';
import { isLearnt } from '../coach/training/assignment.js';
import { round } from '../stats/describe.js';
import { briefText } from './briefWords.js';
import { plainText } from './plain.js';
import { CONCERN_WORDS, unprovenWords } from './replies/class.js';

/** A spreadsheet would make a number, a date or a truth value of these. */
const NOT_TEXT = /^(\d|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*-?\d+$)/i;

/** A leading apostrophe is how a spreadsheet is told that a cell is text. */
export function rosterCsv(rows: readonly RosterRow[]): string {
  const records = rows.map((row) => {
    const {
      student: { name },
      games,
      practisedDays,
      accuracy,
      costliest,
      homework,
      concerns,
    } = row;
    return {
      Name: NOT_TEXT.test(name) ? `'${name}` : name,
      [`Games in ${ROSTER_DAYS} days`]: games,
      [`Days drilled in ${ROSTER_DAYS} days`]: practisedDays,
      'Loss a move (%)': accuracy && round(100 * accuracy.loss.value, 1),
      "Opponents' loss (%)": accuracy && round(100 * accuracy.peerLoss.value, 1),
      Trend: trendOf(accuracy),
      'Costliest mistake': costliest && plainText(briefText(costliest)),
      'Homework set': homework.length,
      'Homework learnt': homework.filter(isLearnt).length,
      'Homework played': homework.filter(({ visits }) => visits.played > 0).length,
      Attention: concerns.map((concern) => CONCERN_WORDS[concern]).join('; '),
      // New columns go last, since a coach's spreadsheet may refer to the others by place.
      Account: unprovenWords(row),
    };
  });
  return stringify(records, { header: true, bom: true, escape_formulas: true, record_delimiter: 'windows' });
}
