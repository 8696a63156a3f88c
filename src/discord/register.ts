import { createHash } from 'node:crypto';
import { type Client, Routes } from 'discord.js';
import type { Database } from '../../db/open.js';
import { registeredDigest, saveRegistration } from '../../db/registrations.js';
import type { Command } from './command.js';

/** Discord limits registrations, so a restart with the same commands sends none. */
export async function registerIfChanged(
  client: Client<true>,
  db: Database,
  commands: readonly Command[],
): Promise<void> {
  const body = commands.map(({ definition }) => definition.toJSON());
  const digest = createHash('sha256').update(JSON.stringify(body)).digest('hex');
  const { id } = client.application;
  if (registeredDigest(db, id) === digest) return;
  await client.rest.put(Routes.applicationCommands(id), { body });
  saveRegistration(db, id, digest);
}
