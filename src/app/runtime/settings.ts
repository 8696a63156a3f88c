import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { z } from 'zod';
import { errorCode, Failure } from '../../base/problem.js';
import { decodeAll } from '../../games/decode.js';

function baseAddress(fallback: string): z.ZodType<string> {
  return z
    .url({ protocol: /^https?$/, error: 'an http or https address' })
    .transform((url) => url.replace(/\/+$/, ''))
    .default(fallback);
}

export const BUDGET_HELP = 'a size such as 500MB or 2GB, or "all"';

const BYTES_PER_UNIT = { '': 1, K: 1e3, M: 1e6, G: 1e9 };

export function parseBudget(text: string): number | undefined {
  if (text.toLowerCase() === 'all') return Number.POSITIVE_INFINITY;
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([KMG]?)B?$/.exec(text.toUpperCase()) ?? [];
  return Math.round(Number(amount) * BYTES_PER_UNIT[unit as keyof typeof BYTES_PER_UNIT]) || undefined;
}

// Tokens and the contact go into HTTP headers, which take printable ASCII only.
const token = z
  .string()
  .regex(/^[!-~]+$/, 'the token alone, without spaces')
  .optional();

const settingsSchema = z.object({
  DISCORD_TOKEN: token,
  LICHESS_TOKEN: token,
  TABIYA_CONTACT: z
    .string()
    .regex(/^[ -~]+$/, 'an e-mail or web address in plain ASCII')
    .optional(),
  TABIYA_DATA_DIR: z
    .string()
    .default(() => join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'tabiya'))
    .transform((path) => resolve(path.replace(/^~(?=$|\/)/, homedir()))),
  TABIYA_PRIVACY_URL: z
    .url({ protocol: /^https?$/, normalize: true, error: 'an http or https address' })
    .optional(),
  STOCKFISH_PATH: z.string().optional(),
  ENGINE_COUNT: z
    .string()
    .regex(/^(?:[1-9]|1[0-6])$/, 'a whole number from 1 to 16')
    .transform(Number)
    .optional(),
  MAX_SCANNED_POSITIONS: z
    .string()
    .regex(/^[1-9]\d{4,9}$/, 'a whole number of 10000 or more')
    .transform(Number)
    .default(3_000_000),
  LICHESS_URL: baseAddress('https://lichess.org'),
  LICHESS_DATABASE_URL: baseAddress('https://database.lichess.org'),
  CHESSCOM_URL: baseAddress('https://api.chess.com/pub'),
  MODEL_REFRESH: z.stringbool({ error: 'on or off' }).default(true),
  MODEL_REFRESH_BUDGET: z
    .string()
    .refine((text) => parseBudget(text) !== undefined, BUDGET_HELP)
    .transform((text) => parseBudget(text) ?? 0)
    .default(2e9),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['debug', 'info', 'warn', 'error'], 'debug, info, warn or error'))
    .default('info'),
  METRICS_PORT: z
    .string()
    .refine((text) => /^[1-9]\d*$/.test(text) && Number(text) < 65_536, 'a port from 1 to 65535')
    .transform(Number)
    .optional(),
  DISCORD_API_URL: baseAddress('https://discord.com/api'),
});

export const SETTING_NAMES: readonly string[] = Object.keys(settingsSchema.shape);

export type Settings = z.infer<typeof settingsSchema>;

type Variables = Readonly<Record<string, string | undefined>>;

export function readEnvFile(path: string): Variables {
  try {
    // Node's parser trips over indented lines and bare carriage returns.
    const lines = decodeAll(readFileSync(path)).split(/\r\n?|\n/);
    return Object.assign({}, ...lines.map((line) => parseEnv(line.trim())));
  } catch (error) {
    // A folder of that name is usually a Python environment.
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'EISDIR') return {};
    throw new Failure({ kind: 'unreadableFile', path, cause: 'forbidden' }, { cause: error });
  }
}

/** A later source wins, and an empty value counts as unset. */
export function parseSettings(...sources: readonly Variables[]): Settings {
  const entries = sources.flatMap((source) =>
    Object.entries(source).map(([name, value]) => [name, value?.trim()]),
  );
  const parsed = settingsSchema.safeParse(Object.fromEntries(entries.filter(([, value]) => value)));
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new Failure({ kind: 'badSetting', name: String(path[0]), expected: message });
}

export function loadSettings(): Settings {
  return parseSettings(readEnvFile('.env'), process.env);
}
