import { z } from 'zod';
import { byColour, COLOURS } from '../chess/colour.js';
import { isStartFen } from '../chess/fen.js';
import { type Game, READ_IN_PART, type Termination, unreadableGame } from './game.js';
import { PgnParser } from './pgn/pgnParser.js';
import { chesscomId, isAgainstComputer } from './pgn/tags.js';
import { parseTimeControl, type Speed } from './timeControl.js';

const playerSchema = z.object({ username: z.string(), rating: z.number().nullish(), result: z.string() });

const gameSchema = z.object({
  url: z.string(),
  pgn: z.string().nullish(),
  white: playerSchema,
  black: playerSchema,
  end_time: z.int().min(0).max(8e12),
  time_control: z.string().default(''),
  time_class: z.string().default(''),
  rules: z.string().default('chess'),
  rated: z.boolean().optional(),
  initial_setup: z.string().nullish(),
});

const TIME_CLASSES = new Map<string, Speed>([
  ['bullet', 'bullet'],
  ['blitz', 'blitz'],
  ['rapid', 'rapid'],
  ['daily', 'correspondence'],
]);

/** By the code of the side that did not win. Here `timeout` is a flag; on Lichess it means leaving. */
const ENDINGS = new Map<string, Termination>([
  ['checkmated', 'mate'],
  ['resigned', 'resignation'],
  ['timeout', 'flag'],
  ['timevsinsufficient', 'flag'],
  ['abandoned', 'left'],
  ...['agreed', 'repetition', 'stalemate', 'insufficient', '50move'].map((code): [string, Termination] => [
    code,
    'draw',
  ]),
]);

export function isChesscomShaped(json: unknown): boolean {
  return typeof json === 'object' && json !== null && 'white' in json;
}

/** One game of a Chess.com month. Its moves and clocks are in the PGN inside it. */
export function chesscomGame(json: unknown): Game {
  const parsed = gameSchema.safeParse(json);
  if (!parsed.success)
    return unreadableGame(
      `it is not a Chess.com game (${parsed.error.issues[0].path.join('.')} is missing or wrong)`,
    );
  const { data } = parsed;
  const isStandard = data.rules === 'chess' && (!data.initial_setup || isStartFen(data.initial_setup));
  const parser = new PgnParser();
  const fromPgn = [...parser.push(data.pgn ?? ''), ...parser.end()].at(0);
  const isComputerGame = fromPgn?.players.white.kind === 'ai' || isAgainstComputer('', data.url);
  const winner = COLOURS.find((colour) => data[colour].result === 'win');
  const code = data[winner === 'white' ? 'black' : 'white'].result;
  const ending = ENDINGS.get(code) ?? 'other';
  const game: Game = {
    moves: [],
    ...fromPgn,
    site: 'chesscom',
    id: chesscomId(data.url) ?? data.url,
    playedAtMs: fromPgn?.playedAtMs ?? 1000 * data.end_time,
    players: byColour((colour) => ({
      name: data[colour].username,
      rating: data[colour].rating ?? undefined,
      kind: isComputerGame ? 'ai' : 'human',
    })),
    rated: data.rated,
    speed: TIME_CLASSES.get(data.time_class) ?? fromPgn?.speed,
    timeControl: parseTimeControl(data.time_control),
    result: winner ?? (ending === 'draw' || code === 'timevsinsufficient' ? 'draw' : undefined),
    ending,
    // The JSON has the last word on where it was played, its time control and its result.
    isOverTheBoard: undefined,
    controlNote: undefined,
    caveat: fromPgn?.caveat?.endsWith(READ_IN_PART) ? fromPgn.caveat.replace(/^.*?: /, '') : undefined,
    flawDetail: fromPgn?.flawDetail?.replace(/^.*?: /, ''),
  };
  if (isStandard) return game;
  return {
    ...game,
    flaw: data.rules === 'chess' ? 'custom start' : 'variant',
    flawDetail: undefined,
    moves: [],
    opening: undefined,
  };
}
