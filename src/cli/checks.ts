import { statfsSync } from 'node:fs';
import { createServer } from 'node:http';
import { z } from 'zod';
import { requireSqlite } from '../../db/connect.js';
import { lockDataDir } from '../../db/lock.js';
import { openDatabase, requireWhole } from '../../db/open.js';
import { databasePath } from '../../db/path.js';
import { listenOnLoopback } from '../app/runtime/monitor.js';
import { siteClients } from '../app/runtime/services.js';
import type { Settings } from '../app/runtime/settings.js';
import { errorCode, Failure, isFailure, problemOf } from '../base/problem.js';
import { boardAfter } from '../chess/fen.js';
import { inviteUrl, loginDelayMs, ownApplication } from '../discord/application.js';
import { findEngine } from '../engine/find.js';
import { Engine } from '../engine/uci.js';
import { ONLINE_SITES, type OnlineSite, SITES } from '../games/sites.js';
import { loadZstd } from '../games/unpack.js';
import type { Model } from '../model/model.js';
import { plainText } from '../view/plain.js';
import { problemSentence } from '../view/problems.js';
import { counted, duration } from '../view/words.js';

interface Diagnosis {
  /** `off` is something optional that is not set up. */
  readonly state: 'ok' | 'off' | 'failed';
  readonly detail: string;
}

export interface Check extends Diagnosis {
  readonly name: string;
}

/** Whether the site has such a player does not matter: either answer shows that it talks to us. */
const PROBE_NAME = 'lichess';

/** Room for a few players' games and a refreshed model. */
const MIN_FREE_MEGABYTES = 20;

const ok = (detail: string): Diagnosis => ({ state: 'ok', detail });
const failed = (detail: string): Diagnosis => ({ state: 'failed', detail });

/** What was wrong with a reply or a connection, as a sentence to follow another. */
export function causeWords(error: unknown): string {
  if (error instanceof z.ZodError) {
    const [{ path, message }] = error.issues;
    return ` At ${path.length > 0 ? `"${path.join('.')}"` : 'its top level'}: ${message}.`;
  }
  if (error instanceof SyntaxError) return ' It is not JSON.';
  if (error instanceof Failure) return causeWords(error.cause);
  const code = errorCode(error);
  return code ? ` The error was ${code}.` : '';
}

async function checkDiscord({ DISCORD_TOKEN, DISCORD_API_URL }: Settings): Promise<Diagnosis> {
  if (!DISCORD_TOKEN) throw new Failure({ kind: 'missingToken' });
  const { id, hasEndpoint, installsCommandsOnly } = await ownApplication(DISCORD_TOKEN, DISCORD_API_URL);
  if (hasEndpoint)
    return failed(
      'Clear the Interactions Endpoint URL in the Developer Portal, or no command will reach the bot.',
    );
  const delayMs = await loginDelayMs(DISCORD_TOKEN, DISCORD_API_URL);
  if (delayMs > 0)
    return failed(
      `Half of the day's logins are used up, so a start waits ${duration(delayMs)}: look for a crash loop.`,
    );
  const advice = installsCommandsOnly
    ? 'Add the scope "bot" to Guild Install on the Installation page of the Developer Portal. '
    : '';
  return ok(`The token works. ${advice}Invite the bot with ${inviteUrl(id)}`);
}

async function checkSite(settings: Settings, site: OnlineSite): Promise<Diagnosis> {
  const client = siteClients(settings)[site];
  try {
    await client.profile(PROBE_NAME, { priority: 'command' });
  } catch (error) {
    if (isFailure(error, 'siteRefused') && site === 'chesscom' && !settings.TABIYA_CONTACT)
      return { state: 'off', detail: 'Set TABIYA_CONTACT to fetch games from there.' };
    if (!isFailure(error, 'unknownAccount', 'closedAccount')) throw error;
  } finally {
    await client.close();
  }
  return ok('It answers.');
}

async function checkEngine({ STOCKFISH_PATH }: Settings): Promise<Diagnosis> {
  const program = findEngine(STOCKFISH_PATH);
  if (!program)
    return {
      state: 'off',
      detail:
        "Without Stockfish, only common opening moves are judged, and blunders are found only in Lichess's analysed games.",
    };
  const engine = new Engine(program);
  const found = await engine.search(boardAfter(), 1, true).finally(() => engine.close());
  return ok(
    `${found.engine} answers, from ${program.isPackaged ? 'the npm package stockfish' : program.path}.`,
  );
}

/** Whether a bot is running there, which is no fault. */
function isInUse(folder: string): boolean {
  try {
    lockDataDir(folder)();
    return false;
  } catch (error) {
    if (isFailure(error, 'alreadyRunning')) return true;
    throw error;
  }
}

function checkDatabase({ TABIYA_DATA_DIR: folder }: Settings): Diagnosis {
  const path = databasePath(folder);
  const use = isInUse(folder) ? ', and a bot is running on it' : '';
  const db = openDatabase(path);
  try {
    requireWhole(db, path);
  } finally {
    db.close();
  }
  const { bavail, bsize } = statfsSync(folder);
  const freeMegabytes = Math.floor((bavail * bsize) / 1e6);
  return freeMegabytes < MIN_FREE_MEGABYTES
    ? failed(`The disk that holds ${folder} is full, with ${freeMegabytes} MB left, so free some space.`)
    : ok(`${path} is whole${use}.`);
}

async function checkPackages(): Promise<Diagnosis> {
  requireSqlite();
  await loadZstd();
  await import('@resvg/resvg-js').catch((error: unknown) => {
    throw new Failure({ kind: 'missingBinding', name: '@resvg/resvg-js' }, { cause: error });
  });
  return ok(`Their native parts load on Node ${process.versions.node}.`);
}

async function checkMetrics({ TABIYA_DATA_DIR }: Settings, port: number): Promise<Diagnosis> {
  if (isInUse(TABIYA_DATA_DIR)) return ok(`Port ${port} is left to the bot that is running.`);
  const server = createServer();
  await listenOnLoopback(server, port);
  server.close();
  return ok(`Port ${port} is free.`);
}

/** One check that fails does not stop the others. */
export function runChecks(
  settings: Settings,
  loadModel: () => Model,
  { skipsSites }: { skipsSites: boolean },
): Promise<Check[]> {
  const checks: [string, () => Diagnosis | Promise<Diagnosis>][] = [
    ['Discord', () => checkDiscord(settings)],
    ...(skipsSites ? [] : ONLINE_SITES).map((site): [string, () => Promise<Diagnosis>] => [
      SITES[site].name,
      () => checkSite(settings, site),
    ]),
    ['Engine', () => checkEngine(settings)],
    ['Database', () => checkDatabase(settings)],
    ['Model', () => ok(`It was fitted on ${counted(loadModel().counts.games, 'game')}.`)],
    ['Packages', checkPackages],
  ];
  const port = settings.METRICS_PORT;
  if (port !== undefined) checks.push(['Metrics', () => checkMetrics(settings, port)]);
  return Promise.all(
    checks.map(async ([name, check]): Promise<Check> => {
      try {
        return { name, ...(await check()) };
      } catch (error) {
        const problem = problemOf(error);
        const cause = problem?.kind === 'discordUnreachable' ? causeWords(error) : '';
        return { name, ...failed(problem ? plainText(problemSentence(problem)) + cause : String(error)) };
      }
    }),
  );
}
