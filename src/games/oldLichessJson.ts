import { byColour } from '../chess/colour.js';

type Fields = Readonly<Record<string, unknown>>;

const STATUS_NAMES = new Map<unknown, string>([
  [10, 'created'],
  [20, 'started'],
  [25, 'aborted'],
  [30, 'mate'],
  [31, 'resign'],
  [32, 'stalemate'],
  [33, 'timeout'],
  [34, 'draw'],
  [35, 'outoftime'],
  [36, 'cheat'],
  [37, 'noStart'],
  [38, 'unknownFinish'],
  [39, 'insufficientMaterialClaim'],
  [60, 'variantEnd'],
]);

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** A status or a variant may come as an object that holds its name. */
function unwrapped(value: unknown, key: string): unknown {
  return isFields(value) ? value[key] : value;
}

function modernPlayer(player: unknown): unknown {
  if (!isFields(player)) return player;
  const { user, userId, aiLevel, ai, moveCentis, moveTimes } = player;
  const account = userId ? { id: userId } : undefined;
  return {
    ...player,
    user: isFields(user) ? { name: user.username, ...user } : (user ?? account),
    aiLevel: aiLevel ?? ai,
    moveCentis: moveCentis ?? (Array.isArray(moveTimes) ? moveTimes.map((tenths) => 10 * tenths) : undefined),
  };
}

/** Before Lichess had a rapid class, it called ten minutes classical. Without a speed, the clock gives today's. */
function modernSpeed({ speed, clock }: Fields, players: Fields): unknown {
  if (speed === 'unlimited') return 'correspondence';
  const isOld = Object.values(players).some((player) => isFields(player) && 'userId' in player);
  return isOld && clock ? undefined : speed;
}

/** Clients that save games write the time in seconds, or as a date, which is UTC even where it does not say so. */
function epochMs(time: unknown): unknown {
  if (typeof time === 'number' && time >= 1e9 && time < 1e10) return Math.round(1000 * time);
  if (typeof time !== 'string' || !/^\d{4}-\d\d-\d\d[T ]\d/.test(time)) return time;
  return Date.parse(/(?:Z|[+-]\d\d:?\d\d)$/.test(time) ? time : `${time}Z`);
}

/** A game of Lichess's earlier APIs in the form of today's. Nothing is checked here. */
export function modernised(json: unknown): unknown {
  if (!isFields(json) || !isFields(json.players)) return json;
  const { players, clock, status } = json;
  return {
    ...json,
    createdAt: epochMs(json.createdAt ?? json.timestamp),
    status: STATUS_NAMES.get(status) ?? unwrapped(status, 'name'),
    variant: unwrapped(json.variant, 'key'),
    speed: modernSpeed(json, players),
    clock: isFields(clock) ? { initial: clock.limit, ...clock } : clock,
    players: byColour((colour) => modernPlayer(players[colour])),
  };
}
