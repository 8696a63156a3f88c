import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { simulateGames } from '../../src/app/model/simulate.js';
import { lineOf } from '../../src/chess/line.js';
import { numberedLine } from '../../src/chess/notation.js';
import { lichessGame } from '../../src/games/lichessJson.js';
import { readGames } from '../../src/games/read.js';
import { DEFAULT_MODEL_PATH, readModel } from '../../src/model/file.js';

let model = null;
export function defaultModel() {
  model ??= readModel(DEFAULT_MODEL_PATH);
  return model;
}

export const EPOCH_MS = Date.UTC(2026, 0, 1);
/** When a simulated player's last game begins. */
export const SIMULATED_UNTIL_MS = Date.UTC(2026, 1, 1);

export const makeSans = (moves) => lineOf(moves).map(({ san }) => san);

export function account(name, rating = 1500) {
  return { user: { name, id: name.toLowerCase() }, rating };
}

/** A game as Lichess's API gives it; `index` sets its id and its hour. */
export function lichessJson(overrides = {}, index = 0) {
  return {
    id: `game${String(index).padStart(4, '0')}`,
    rated: true,
    variant: 'standard',
    speed: 'blitz',
    createdAt: EPOCH_MS + index * 3_600_000,
    status: 'resign',
    winner: 'white',
    players: { white: account('RookLift'), black: account('Rival') },
    moves: 'e4 e5 Nf3 Nc6',
    clock: { initial: 180, increment: 2 },
    ...overrides,
  };
}

export function gameFrom(overrides = {}, index = 0) {
  return lichessGame(lichessJson(overrides, index));
}

export function manyJson(count, overrides = {}, from = 0) {
  return Array.from({ length: count }, (_, i) => lichessJson(overrides, from + i));
}

export function ndjson(games) {
  return games.map((game) => `${JSON.stringify(game)}\n`).join('');
}

/** One player's game as Lichess would export it, but for its id. */
export function exportedAs(name, { game, colour }) {
  const { playedAtMs, result, players, moves, clocks, speed, timeControl } = game;
  const seat = (side) => account(side === colour ? name : players[side].name, players[side].rating);
  return lichessJson({
    createdAt: playedAtMs,
    status: result === 'draw' ? 'draw' : 'resign',
    winner: result === 'draw' ? undefined : result,
    players: { white: seat('white'), black: seat('black') },
    moves: makeSans(moves).join(' '),
    speed,
    clock: timeControl && { initial: timeControl.baseSeconds, increment: timeControl.incrementSeconds },
    clocks: clocks && [...clocks, clocks.at(-2)].map((seconds) => Math.round(100 * seconds)),
  });
}

let withoutMoves = null;

/** Its simulated players move at random once the peers' tables run out, which is twenty times as quick. */
export function modelWithoutMoves() {
  withoutMoves ??= { ...defaultModel(), moves: undefined };
  return withoutMoves;
}

/** A simulated player's games, as Lichess would export them. */
export function simulatedJson(player, count) {
  return simulateGames(modelWithoutMoves(), player, count).map((game, i) => ({
    ...exportedAs(player.name, { game, colour: i % 2 === 0 ? 'white' : 'black' }),
    id: `${player.name.slice(0, 4)}${String(i).padStart(4, '0')}`,
  }));
}

export function pgn(moves, tags = {}) {
  const all = { Event: 'Club night', White: 'RookLift', Black: 'Rival', Result: '1-0', ...tags };
  const header = Object.entries(all).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${header.join('')}\n${Array.isArray(moves) ? numberedLine(moves.map((san, index) => ({ san, index }))) : moves} ${all.Result}\n\n`;
}

export async function collect(batches) {
  const games = [];
  for await (const batch of batches) for (const game of batch) games.push(game);
  return games;
}

export function read(content, chunkBytes = 65_536) {
  const bytes = Buffer.from(content);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunkBytes) chunks.push(bytes.subarray(at, at + chunkBytes));
  return collect(readGames(Readable.from(chunks)));
}

export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), 'tabiya-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function tempFile(name, content) {
  const path = join(tempDir(), name);
  writeFileSync(path, content);
  return path;
}

/** The problem behind a failure. */
export async function problemOf(action) {
  try {
    await (typeof action === 'function' ? action() : action);
  } catch (error) {
    if (error.problem) return error.problem;
    throw error;
  }
  throw new Error('nothing failed');
}
