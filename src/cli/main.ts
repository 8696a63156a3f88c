#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { VERSION } from '../package.js';
import { errorCode, Failure } from '../problem.js';
import { plainLine } from '../view/plain.js';
import { problemSentence } from '../view/problems.js';
import { addDemoCommand } from './demo.js';
import { addGamesCommand } from './games.js';
import { addModelCommands } from './model.js';
import { note } from './output.js';
import { addPerftCommand } from './perft.js';
import { addPlayersCommand } from './players.js';
import { addReportCommands } from './reports.js';
import { addStartCommand } from './start.js';

const FAILED = 1;
const WRONG_USAGE = 2;

const program = new Command('tabiya')
  .description('A coach for chess openings and the clock, in Discord and in the terminal')
  .version(VERSION)
  .option('--model <file>', 'use this model instead of the active one')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

for (const add of [
  addDemoCommand,
  addStartCommand,
  addReportCommands,
  addGamesCommand,
  addPlayersCommand,
  addModelCommands,
  addPerftCommand,
])
  add(program);

// A reader such as `head` may leave early.
process.stdout.on('error', (error) => process.exit(errorCode(error) === 'EPIPE' ? 0 : FAILED));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : WRONG_USAGE;
  else if (error instanceof Failure) {
    note(plainLine(problemSentence(error.problem)));
    process.exitCode = FAILED;
  } else throw error;
}
