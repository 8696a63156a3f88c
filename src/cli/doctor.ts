import type { Command } from 'commander';
import { loadSettings } from '../app/runtime/settings.js';
import { Failure } from '../base/problem.js';
import { parseStudyLinks } from '../coach/repertoire/book/study.js';
import { parseUsername } from '../sites/username.js';
import type { Check } from './checks.js';
import type { LiveSubject } from './live/liveChecks.js';
import { chosenModel } from './options.js';
import { print } from './output.js';

interface Options {
  readonly json?: boolean;
  readonly live?: string;
  readonly chesscom?: string;
  readonly study?: string;
}

const NEVER_TRIED =
  'Whatever writes to Discord is not tried: registering commands, replies, posts and direct messages. ' +
  'Nor are attachments. Start the bot, and try /help and /repertoire with a file.';

function subjectOf(name: string, { chesscom = name, study }: Options): LiveSubject {
  const address = study === undefined ? undefined : parseStudyLinks(study);
  if (study !== undefined && !address) throw new Failure({ kind: 'badStudyLink' });
  return { lichess: parseUsername(name).name, chesscom: parseUsername(chesscom).name, studyId: address?.id };
}

function checkRows(checks: readonly Check[]): string[] {
  const width = 2 + Math.max(...checks.map(({ name }) => name.length), 'Chess.com'.length);
  return checks.map(({ name, state, detail }) => `${state.padEnd(7)}${name.padEnd(width)}${detail}`);
}

async function doctor(options: Options, command: Command): Promise<void> {
  const { json, live, chesscom, study } = options;
  if (live === undefined && (chesscom ?? study) !== undefined)
    command.error('error: --chesscom and --study go with --live');
  const subject = live === undefined ? undefined : subjectOf(live, options);
  const settings = loadSettings();
  const { runChecks } = await import('./checks.js');
  const checks = await runChecks(settings, () => chosenModel(command), { skipsSites: subject !== undefined });
  if (subject) {
    const { liveChecks } = await import('./live/liveChecks.js');
    const mayLogIn = checks.some(({ name, state }) => name === 'Discord' && state === 'ok');
    checks.push(...(await liveChecks(settings, subject, mayLogIn)));
  }
  await print(
    json
      ? [JSON.stringify({ checks: checks.map(({ name, state, detail }) => ({ name, state, detail })) })]
      : [...checkRows(checks), ...(subject ? ['', NEVER_TRIED] : [])],
  );
  if (checks.some(({ state }) => state === 'failed')) process.exitCode = 1;
}

export function addCommands(program: Command): void {
  program
    .command('doctor')
    .description('Check whatever the bot needs to start, and print the invite link')
    .option('--live <name>', "also make one harmless request of each kind, for that player's public games")
    .option('--chesscom <name>', 'with --live: their name on Chess.com, if it differs')
    .option('--study <link>', 'with --live: a public Lichess study (default: one of theirs)')
    .option('--json', 'print JSON')
    .action(doctor);
}
