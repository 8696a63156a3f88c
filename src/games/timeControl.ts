export const SPEEDS = ['ultraBullet', 'bullet', 'blitz', 'rapid', 'classical', 'correspondence'] as const;

export type Speed = (typeof SPEEDS)[number];

export interface TimeControl {
  readonly baseSeconds: number;
  readonly incrementSeconds: number;
}

/** Lichess's classes, by the time that 40 moves may take. */
export function speedOf({ baseSeconds, incrementSeconds }: TimeControl): Speed {
  const seconds = baseSeconds + 40 * incrementSeconds;
  if (seconds < 30) return 'ultraBullet';
  if (seconds < 180) return 'bullet';
  if (seconds < 480) return 'blitz';
  if (seconds < 1500) return 'rapid';
  return seconds < 21_600 ? 'classical' : 'correspondence';
}

/** Reads PGN's one-stage forms, `180` and `180+2`. */
export function parseTimeControl(text: string): TimeControl | undefined {
  const match = /^(\d{1,6})(?:\+(\d{1,4}))?$/.exec(text);
  return match ? { baseSeconds: Number(match[1]), incrementSeconds: Number(match[2] ?? 0) } : undefined;
}

export function makeTimeControl({ baseSeconds, incrementSeconds }: TimeControl): string {
  return `${baseSeconds}+${incrementSeconds}`;
}
