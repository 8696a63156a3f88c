import { databasePath, openDatabase } from '../../db/open.js';
import { siteClients } from '../app/services.js';
import type { Settings } from '../app/settings.js';
import { inviteUrl, ownApplication } from '../discord/application.js';
import { findStockfish } from '../engine/find.js';
import { Engine } from '../engine/uci.js';
import { ONLINE_SITES, type OnlineSite, SITES } from '../games/sites.js';
import type { Model } from '../model/model.js';
import { Failure, isFailure } from '../problem.js';
import { plainLine } from '../view/plain.js';
import { problemSentence } from '../view/problems.js';
import { counted } from '../view/words.js';

interface Finding {
  /** `off` is something optional that is not set up. */
  readonly state: 'ok' | 'off' | 'failed';
  readonly detail: string;
}

export interface Check extends Finding {
  readonly name: string;
}

/** Whether the site has such a player does not matter: either answer shows that it talks to us. */
const PROBE_NAME = 'lichess';

const ok = (detail: string): Finding => ({ state: 'ok', detail });

async function checkDiscord({ DISCORD_TOKEN, DISCORD_API_URL }: Settings): Promise<Finding> {
  if (!DISCORD_TOKEN) throw new Failure({ kind: 'missingToken' });
  const { id, hasEndpoint } = await ownApplication(DISCORD_TOKEN, DISCORD_API_URL);
  return hasEndpoint
    ? {
        state: 'failed',
        detail:
          'Clear the Interactions Endpoint URL in the Developer Portal, or no command will reach the bot.',
      }
    : ok(`The token works. Invite the bot with ${inviteUrl(id)}`);
}

async function checkSite(settings: Settings, site: OnlineSite): Promise<Finding> {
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

async function checkEngine({ STOCKFISH_PATH }: Settings): Promise<Finding> {
  const path = findStockfish(STOCKFISH_PATH);
  if (path === undefined)
    return {
      state: 'off',
      detail: "Without Stockfish, blunders are found only in Lichess's analysed games.",
    };
  const engine = new Engine(path);
  await engine.evaluate([], 1, true).finally(() => engine.close());
  return ok(`${path} answers.`);
}

function checkDatabase({ TABIYA_DATA_DIR }: Settings): Finding {
  const path = databasePath(TABIYA_DATA_DIR);
  const db = openDatabase(path);
  try {
    const isWhole = db.pragma('quick_check', { simple: true }) === 'ok';
    return isWhole
      ? ok(`${path} is whole.`)
      : { state: 'failed', detail: `${path} is damaged, so restore a backup.` };
  } finally {
    db.close();
  }
}

/** One check that fails does not stop the others. */
export function runChecks(settings: Settings, loadModel: () => Model): Promise<Check[]> {
  const checks: [string, () => Finding | Promise<Finding>][] = [
    ['Discord', () => checkDiscord(settings)],
    ...ONLINE_SITES.map((site): [string, () => Promise<Finding>] => [
      SITES[site].name,
      () => checkSite(settings, site),
    ]),
    ['Engine', () => checkEngine(settings)],
    ['Database', () => checkDatabase(settings)],
    ['Model', () => ok(`It was fitted on ${counted(loadModel().counts.games, 'game')}.`)],
  ];
  return Promise.all(
    checks.map(async ([name, check]): Promise<Check> => {
      try {
        return { name, ...(await check()) };
      } catch (error) {
        return {
          name,
          state: 'failed',
          detail: error instanceof Failure ? plainLine(problemSentence(error.problem)) : String(error),
        };
      }
    }),
  );
}
