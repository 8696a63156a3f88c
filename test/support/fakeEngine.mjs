#!/usr/bin/env node
// A UCI engine that knows no chess: the side to move is ahead by ten centipawns for each ply played.
// A file beside it named `hang` or `die` makes the next search do that, once. One named `slow` slows them all.
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const beside = (name) => join(dirname(process.argv[1]), name);
const isTold = (name) => existsSync(beside(name)) && rmSync(beside(name)) === undefined;

let plies = 0;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'uci') console.log('uciok');
  if (line.startsWith('position')) plies = line.trim().split(' ').length - 3;
  if (!line.startsWith('go')) continue;
  appendFileSync(beside('searches'), `${line}\n`);
  if (isTold('die')) process.exit(1);
  if (isTold('hang')) continue;
  if (existsSync(beside('slow'))) await sleep(20);
  console.log(
    `info depth 1 score cp ${10 * plies} pv a2a3\ninfo depth 2 score cp 999 lowerbound\nbestmove a2a3`,
  );
}
