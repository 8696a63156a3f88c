import { once } from 'node:events';
import { COMMANDS } from '../../commands/index.js';
import { createLog } from '../app/log.js';
import { closeServices, openServices } from '../app/services.js';
import type { Settings } from '../app/settings.js';
import { connect } from '../discord/client.js';
import { registerIfChanged } from '../discord/register.js';
import { startJobs } from '../jobs/schedule.js';
import { postDueBoards } from '../jobs/weeklyPost.js';
import type { Model } from '../model/model.js';
import { Failure } from '../problem.js';

/** Runs until the process is told to stop. */
export async function runBot(settings: Settings, model: () => Model): Promise<void> {
  if (!settings.DISCORD_TOKEN) throw new Failure({ kind: 'missingToken' });
  const log = createLog();
  const services = openServices(settings, model);
  try {
    const client = await connect(settings.DISCORD_TOKEN, settings.DISCORD_API_URL, {
      commands: COMMANDS,
      services,
      log,
    });
    const stopped = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
    process.on('unhandledRejection', (error) => log.error({ err: error }, 'a promise was rejected unheard'));
    // The commands from before keep working, and the next start tries again.
    await registerIfChanged(client, services.db, COMMANDS).catch((error: unknown) =>
      log.error({ err: error }, 'commands were not registered'),
    );
    const stopJobs = startJobs(
      [{ name: 'weekly post', cron: '0 * * * *', run: () => postDueBoards(client, services, log) }],
      log,
    );
    log.info({ servers: client.guilds.cache.size }, 'ready');

    await stopped;
    stopJobs();
    await client.destroy();
  } finally {
    await closeServices(services);
  }
}
