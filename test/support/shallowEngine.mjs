#!/usr/bin/env node
// The npm package's Stockfish, with every search cut to three plies: real chess, in a millisecond.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';

const script = createRequire(import.meta.url).resolve('stockfish/bin/stockfish-19-lite-single.js');
// Such short searches never repay an optimising compiler.
const FLAGS = ['--single-threaded', '--liftoff-only', '--wasm-lazy-compilation'];
const engine = spawn(process.execPath, [...FLAGS, script], { stdio: ['pipe', 'inherit', 'inherit'] });
for await (const line of createInterface({ input: process.stdin }))
  if (line !== 'ucinewgame') engine.stdin.write(`${line.replace(/^go depth \d+/, 'go depth 3')}\n`);
engine.kill();
