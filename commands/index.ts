import type { Command } from '../src/discord/command.js';
import { book } from './book.js';
import { classCommand } from './class.js';
import { compare } from './compare.js';
import { drill } from './drill.js';
import { goal } from './goal.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { link, unlink } from './link.js';
import { opening } from './opening.js';
import { play } from './play.js';
import { prep } from './prep.js';
import { remove } from './remove.js';
import { mistakes, repertoire, suggest, timeprofile } from './reports.js';
import { review } from './review.js';
import { setup } from './setup.js';
import { week } from './week.js';

export const COMMANDS: readonly Command[] = [
  week,
  mistakes,
  repertoire,
  suggest,
  timeprofile,
  review,
  opening,
  prep,
  compare,
  book,
  goal,
  drill,
  play,
  link,
  unlink,
  leaderboard,
  classCommand,
  setup,
  remove,
  help,
];
