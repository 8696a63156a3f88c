import { Events } from 'discord.js';
import type { Logger } from 'pino';
import { COMMANDS } from '../../commands/index.js';
import { createLog } from '../app/log.js';
import { closeServices, openServices } from '../app/services.js';
import type { Settings } from '../app/settings.js';
import { connect } from '../discord/client.js';
import { registerIfChanged } from '../discord/register.js';
import { refreshInBackground } from '../jobs/modelRefresh.js';
import { type Job, startJobs } from '../jobs/schedule.js';
import { postDueBoards } from '../jobs/weeklyPost.js';
import { readModel } from '../model/file.js';
import type { Model } from '../model/model.js';
import { ModelStore } from '../model/refresh/store.js';
import { Failure } from '../problem.js';

function modelSource(settings: Settings, modelPath: string | undefined, log: Logger): () => Model {
  if (modelPath === undefined) {
    return new ModelStore(settings.TABIYA_DATA_DIR).follow((error) =>
      log.error({ err: error }, 'a new model could not be loaded'),
    );
  }
  const model = readModel(modelPath);
  return (): Model => model;
}

/** Runs until the process is told to stop. A model that is named by its path is never refreshed. */
export async function runBot(settings: Settings, modelPath: string | undefined): Promise<void> {
  if (!settings.DISCORD_TOKEN) throw new Failure({ kind: 'missingToken' });
  const log = createLog();
  const services = openServices(settings, modelSource(settings, modelPath, log));
  try {
    const client = await connect(settings.DISCORD_TOKEN, settings.DISCORD_API_URL, {
      commands: COMMANDS,
      services,
      log,
    });
    const stopped = new Promise<boolean>((resolve) => {
      for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => resolve(true));
      // discord.js reconnects by itself, and says this only when it never will, as after a token reset.
      client.once(Events.ShardDisconnect, () => resolve(false));
    });
    process.on('unhandledRejection', (error) => log.error({ err: error }, 'a promise was rejected unheard'));
    // The commands from before keep working, and the next start tries again.
    await registerIfChanged(client, services.db, COMMANDS).catch((error: unknown) =>
      log.error({ err: error }, 'commands were not registered'),
    );
    const jobs: Job[] = [
      {
        name: 'weekly post',
        cron: '0 * * * *',
        runsAtStart: true,
        run: () => postDueBoards(client, services, log),
      },
    ];
    if (settings.MODEL_REFRESH && modelPath === undefined) {
      // Not at start-up, or a crash loop would download the dump again and again.
      jobs.push({
        name: 'model refresh',
        cron: '20 3 * * *',
        runsAtStart: false,
        run: (signal) => refreshInBackground(log, signal),
      });
    }
    const stopJobs = startJobs(jobs, log);
    log.info({ servers: client.guilds.cache.size }, 'ready');

    const wasTold = await stopped;
    stopJobs();
    await client.destroy();
    if (!wasTold) throw new Failure({ kind: 'discordTokenRejected' });
  } finally {
    await closeServices(services);
  }
}
