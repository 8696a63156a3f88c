import { guildsWithStudents } from '../../db/students.js';
import { dropDeparted } from '../discord/members.js';
import type { Bot } from './bot.js';

export async function dropDepartedStudents(
  { client, services: { db } }: Bot,
  signal: AbortSignal,
): Promise<void> {
  for (const guildId of guildsWithStudents(db)) {
    if (signal.aborted) return;
    await dropDeparted(client, db, 'students', guildId, Number.POSITIVE_INFINITY);
  }
}
