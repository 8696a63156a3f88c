#!/usr/bin/env node
// A UCI engine that knows no chess: the side to move is ahead by ten centipawns for each gap between pieces.
// A file beside it named `hang` or `die` makes the next search do that, once. One named `slow` slows them all.
import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const folder = dirname(process.argv[1]);
const beside = (name) => join(folder, name);
const isTold = (name) => existsSync(beside(name)) && rmSync(beside(name)) === undefined;

let placement = '';
let isHanging = false;
for await (const line of createInterface({ input: process.stdin })) {
  if (line === 'uci') console.log(`id name Fake ${basename(folder)}\nuciok`);
  if (line.startsWith('position fen')) placement = line.split(' ')[2];
  if (line === 'stop' && isHanging) console.log('info depth 1 score cp 7 pv a2a3\nbestmove a2a3');
  if (!line.startsWith('go')) continue;
  appendFileSync(beside('searches'), `${line} ${placement}\n`);
  if (isTold('die')) process.exit(1);
  isHanging = isTold('hang');
  if (isHanging) continue;
  if (existsSync(beside('slow'))) await sleep(20);
  const score = 10 * placement.match(/\d/g).length;
  console.log(
    `info depth 1 score cp ${score} pv a2a3 a7a6 a1a8\ninfo depth 2 score cp 999 lowerbound\nbestmove a2a3`,
  );
}
