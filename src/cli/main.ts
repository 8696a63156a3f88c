#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../base/package.js';
import { errorCode, type Problem, problemOf } from '../base/problem.js';
import { plainText } from '../view/plain.js';
import { problemSentence } from '../view/problems.js';
import { note } from './output.js';

const FAILED = 1;
const WRONG_USAGE = 2;

function report(problem: Problem): void {
  note(plainText(problemSentence(problem)));
  process.exitCode = FAILED;
}

const program = new Command('tabiya')
  .description('A coach for chess openings and the clock, in Discord and in the terminal')
  .version(VERSION)
  .option('--model <file>', 'use this model instead of the active one')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

/** Each file of commands, by the names that it adds. */
const COMMANDS: readonly [names: string, load: () => Promise<{ addCommands: (program: Command) => void }>][] =
  [
    ['demo', () => import('./demo.js')],
    ['start', () => import('./start.js')],
    ['doctor', () => import('./doctor.js')],
    ['backup', () => import('./backup.js')],
    ['games', () => import('./games.js')],
    ['players', () => import('./players.js')],
    ['book', () => import('./book.js')],
    ['prep', () => import('./prep.js')],
    ['explain', () => import('./explain.js')],
    ['plans', () => import('./plans.js')],
    ['play', () => import('./play.js')],
    ['predict', () => import('./predict.js')],
    ['exercises', () => import('./exercises.js')],
    ['model', () => import('./model.js')],
    ['perft', () => import('./perft.js')],
    ['mistakes repertoire suggest timeprofile opening compare review', () => import('./reports.js')],
  ];

// Loading them all would take a tenth of a report's time. A name that is not listed still works, since then all are loaded.
const named = COMMANDS.filter(([names]) => names.split(' ').includes(process.argv[2]));
for (const { addCommands } of await Promise.all(
  (named.length > 0 ? named : COMMANDS).map(([, load]) => load()),
))
  addCommands(program);

process.stdout.on('error', (error) => {
  // A reader such as `head` may leave early.
  if (errorCode(error) === 'EPIPE') process.exit(0);
  report({ kind: 'unwritableFile', path: 'Standard output', code: errorCode(error) ?? 'unknown' });
  process.exit();
});
// There is nowhere left to say so.
process.stderr.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  const problem = problemOf(error);
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else if (problem) report(problem);
  else throw error;
}
