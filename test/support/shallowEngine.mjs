#!/usr/bin/env -S node --single-threaded --liftoff-only --wasm-lazy-compilation
// The npm package's Stockfish, with every search cut to three plies: real chess, in a millisecond.
// Such short searches never repay an optimising compiler.
import { createInterface } from 'node:readline';
import startStockfish from 'stockfish';

const engine = await startStockfish('lite-single');
for await (const line of createInterface({ input: process.stdin }))
  if (line !== 'ucinewgame') engine.sendCommand(line.replace(/^go depth \d+/, 'go depth 3'));
process.exit();
