import { z } from 'zod';
import { byColour, moverAt } from '../chess/colour.js';
import { type Centipawns, mateEval } from '../chess/evaluation.js';
import { isStartFen } from '../chess/fen.js';
import { numberedMove } from '../chess/notation.js';
import { replay } from '../chess/replay.js';
import { range } from '../stats/group.js';
import {
  type Game,
  LATE_FLAW_PLIES,
  type Player,
  READ_IN_PART,
  type SecondsByPly,
  type Termination,
  unreadableGame,
} from './game.js';
import { MAX_GAME_PLIES } from './limits.js';
import { modernised } from './oldLichessJson.js';
import { SPEEDS, speedOf } from './timeControl.js';

// Anonymous players and the AI have neither `user` nor `rating`, whatever the API's schema says.
const playerSchema = z.object({
  user: z
    .object({ id: z.string().optional(), name: z.string().nullish(), title: z.string().nullish() })
    .nullish(),
  rating: z.number().nullish(),
  aiLevel: z.number().nullish(),
  /** In an imported game, in place of `user`. */
  name: z.string().nullish().catch(undefined),
  moveCentis: z.array(z.number()).nullish().catch(undefined),
});

const gameSchema = z.object({
  id: z.string(),
  rated: z.boolean().optional(),
  variant: z.string().trim().toLowerCase().default('standard'),
  speed: z.enum(SPEEDS).optional().catch(undefined),
  createdAt: z.int().min(0).max(8e15),
  status: z.string(),
  players: z.object({ white: playerSchema, black: playerSchema }),
  winner: z.enum(['white', 'black']).nullish(),
  initialFen: z.string().nullish(),
  moves: z.string().default(''),
  clock: z.object({ initial: z.number(), increment: z.number() }).nullish(),
  clocks: z.array(z.number()).nullish(),
  analysis: z.array(z.object({ eval: z.number().nullish(), mate: z.number().nullish() })).nullish(),
});

type LichessGame = z.infer<typeof gameSchema>;

const ENDINGS = new Map<string, Termination>([
  ['created', 'ongoing'],
  ['started', 'ongoing'],
  ['aborted', 'unplayed'],
  ['noStart', 'unplayed'],
  ['mate', 'mate'],
  ['resign', 'resignation'],
  ['outoftime', 'flag'],
  ['timeout', 'left'],
  ['draw', 'draw'],
  ['stalemate', 'draw'],
  ['insufficientMaterialClaim', 'draw'],
]);

function toPlayer({ user, name, rating, aiLevel }: z.infer<typeof playerSchema>): Player {
  if (!user && (aiLevel || !name)) return { kind: aiLevel ? 'ai' : 'anonymous' };
  return {
    name: user?.name || user?.id || name || undefined,
    rating: rating ?? undefined,
    kind: user?.title === 'BOT' ? 'bot' : 'human',
  };
}

/** Old exports have each side's times in place of clocks. */
function elapsedIn({ players }: LichessGame, plies: number): SecondsByPly | undefined {
  if (!players.white.moveCentis?.length) return undefined;
  return range(plies).map((ply) => {
    const centiseconds = players[moverAt(ply)].moveCentis?.[ply >> 1];
    return centiseconds === undefined ? null : centiseconds / 100;
  });
}

function toGame(json: LichessGame): Game {
  const ending = ENDINGS.get(json.status) ?? 'other';
  const timeControl = json.clock
    ? { baseSeconds: json.clock.initial, incrementSeconds: json.clock.increment }
    : undefined;
  const header: Game = {
    site: 'lichess',
    id: json.id,
    playedAtMs: json.createdAt,
    players: byColour((colour) => toPlayer(json.players[colour])),
    rated: json.rated,
    speed: json.speed ?? (timeControl && speedOf(timeControl)),
    timeControl,
    result: json.winner ?? (['draw', 'flag', 'left'].includes(ending) ? 'draw' : undefined),
    ending,
    moves: [],
  };
  if (json.variant !== 'standard' && json.variant !== 'fromposition') return { ...header, flaw: 'variant' };
  if (json.initialFen ? !isStartFen(json.initialFen) : json.variant === 'fromposition') {
    return { ...header, flaw: 'custom start' };
  }

  const sans = json.moves.split(' ').filter((san) => san !== '');
  if (sans.length > MAX_GAME_PLIES)
    return { ...header, flaw: 'unreadable', flawDetail: `it has over ${MAX_GAME_PLIES / 2} moves` };
  const { moves, opening } = replay(sans);
  const fault =
    moves.length < sans.length &&
    `${numberedMove({ san: sans[moves.length].slice(0, 20), index: moves.length })} cannot be played`;
  if (fault && moves.length < LATE_FLAW_PLIES) return { ...header, flaw: 'illegal move', flawDetail: fault };

  const { clocks, analysis } = json;
  const elapsed = elapsedIn(json, moves.length);
  return {
    ...header,
    moves,
    opening,
    ...(fault && { caveat: `${fault}, ${READ_IN_PART}` }),
    // A game that ends between moves has one more clock entry than plies.
    endedByMove: (ending === 'mate' || ending === 'draw') && (!clocks || clocks.length === moves.length),
    clocks: clocks?.slice(0, moves.length).map((centiseconds) => centiseconds / 100),
    ...(elapsed && { elapsed }),
    evals: analysis
      ?.slice(0, moves.length)
      .map(
        (entry) =>
          (entry.eval as Centipawns | null | undefined) ?? (entry.mate ? mateEval(entry.mate) : null),
      ),
  };
}

/** One game of Lichess's API. */
export function lichessGame(json: unknown): Game {
  const parsed = gameSchema.safeParse(modernised(json));
  if (parsed.success) return toGame(parsed.data);
  return unreadableGame(
    `it is not a Lichess game (${parsed.error.issues[0].path.join('.')} is missing or wrong)`,
  );
}
