import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { type Client, Events, Status } from 'discord.js';
import type { Logger } from 'pino';
import { COMMANDS } from '../../commands/index.js';
import { forgetGuild } from '../../db/forget.js';
import { unlessDiskIsFull } from '../../db/fullDisk.js';
import { lockDataDir } from '../../db/lock.js';
import { createLog } from '../app/runtime/log.js';
import type { Monitor } from '../app/runtime/monitor.js';
import { closeServices, openServices, type Services } from '../app/runtime/services.js';
import type { Settings } from '../app/runtime/settings.js';
import { Failure } from '../base/problem.js';
import { loginDelayMs } from '../discord/application.js';
import { createClient, logIn } from '../discord/client.js';
import { forgetLostGuilds } from '../discord/members.js';
import { registerIfChanged } from '../discord/register.js';
import { RoomKeeper } from '../discord/room/roomKeeper.js';
import { Router } from '../discord/router.js';
import { jobsOf } from '../jobs/index.js';
import { startJobs } from '../jobs/schedule.js';
import { readModel } from '../model/file.js';
import type { Model } from '../model/model.js';
import { ModelStore } from '../model/refresh/store.js';

function modelSource(settings: Settings, modelPath: string | undefined, log: Logger): () => Model {
  if (modelPath === undefined) {
    return new ModelStore(settings.TABIYA_DATA_DIR).follow((error) =>
      log.error({ err: error }, 'a new model could not be loaded'),
    );
  }
  const model = readModel(modelPath);
  return (): Model => model;
}

/** Resolves with whether the bot was told to stop, or else lost its token. */
function untilStopped(client: Client): Promise<boolean> {
  return new Promise((resolve) => {
    for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => resolve(true));
    // discord.js reconnects by itself, and says this only when it never will, as after a token reset.
    client.once(Events.ShardDisconnect, () => resolve(false));
  });
}

async function monitorFor(client: Client, services: Services): Promise<Monitor | undefined> {
  const port = services.settings.METRICS_PORT;
  if (port === undefined) return undefined;
  const { startMonitor } = await import('../app/runtime/monitor.js');
  return startMonitor(port, services, {
    isConnected: () => client.isReady() && client.ws.shards.every(({ status }) => status === Status.Ready),
    servers: () => client.guilds.cache.size,
  });
}

async function serve(token: string, services: Services, refreshesModel: boolean, log: Logger): Promise<void> {
  const { db, settings } = services;
  const connecting = createClient(settings.DISCORD_API_URL);
  const monitor = await monitorFor(connecting, services);
  const rooms = new RoomKeeper(connecting, services, log);
  const router = new Router(COMMANDS, services, rooms, log, (answered) => {
    log.info(answered, 'answered');
    monitor?.record(answered);
  });
  connecting
    .on(Events.InteractionCreate, (interaction) => router.route(interaction))
    .on(Events.GuildDelete, ({ id }) => unlessDiskIsFull(() => forgetGuild(db, id)))
    .on(Events.Error, (error) => log.error({ err: error }, 'the Discord client failed'));
  const delayMs = await loginDelayMs(token, settings.DISCORD_API_URL);
  if (delayMs > 0) {
    log.warn({ delayMs }, "half of the day's logins are used up, so this one waits: look for a crash loop");
    await sleep(delayMs);
  }
  const client = await logIn(connecting, token);
  const stopped = untilStopped(client);
  process.on('unhandledRejection', (error) => log.error({ err: error }, 'a promise was rejected unheard'));
  // The commands from before keep working, and the next start tries again.
  await registerIfChanged(client, db, COMMANDS).catch((error: unknown) =>
    log.error({ err: error }, 'commands were not registered'),
  );
  unlessDiskIsFull(() => forgetLostGuilds(client, db));
  const stopJobs = startJobs(jobsOf({ client, services, log }, refreshesModel), log);
  rooms.resume();
  log.info({ servers: client.guilds.cache.size }, 'ready');

  const wasTold = await stopped;
  rooms.stop();
  await Promise.all([router.stop(), stopJobs()]);
  await client.destroy();
  if (!wasTold) throw new Failure({ kind: 'discordTokenRejected' });
  log.info('stopped');
}

/** Runs until the process is told to stop. A model that is named by its path is never refreshed. */
export async function runBot(settings: Settings, modelPath: string | undefined): Promise<void> {
  if (!settings.DISCORD_TOKEN) throw new Failure({ kind: 'missingToken' });
  // Where memory is plentiful, V8 lets the heap grow fourfold between collections.
  setFlagsFromString('--heap-growing-percent=30');
  const unlock = lockDataDir(settings.TABIYA_DATA_DIR);
  const log = createLog(settings.LOG_LEVEL, [settings.DISCORD_TOKEN, settings.LICHESS_TOKEN]);
  const services = openServices(settings, modelSource(settings, modelPath, log), log);
  try {
    await serve(settings.DISCORD_TOKEN, services, settings.MODEL_REFRESH && modelPath === undefined, log);
  } finally {
    await closeServices(services);
    unlock();
  }
}
