import { DAY_MS } from '../base/time.js';
import { KeyIndex } from '../chess/keyIndex.js';
import { hashText, scramble } from '../stats/random.js';
import type { Game } from './game.js';
import { looseNameKey } from './names.js';

/** Two people never play the same ten moves each by chance, and then end alike. */
const TELLING_PLIES = 20;
const UNKNOWN = 0;
/** A game's identity, and then its id, day, time of day and round. */
const CELLS = 5;

function joinedHash(high: number, low: number): number {
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

function isNewYear(atMs: number | undefined): boolean {
  return atMs !== undefined && atMs === Date.UTC(new Date(atMs).getUTCFullYear(), 0);
}

function contentOf({ players: { white, black }, moves }: Game): number {
  let hash = moves.length;
  for (let ply = 0; ply < moves.length; ply++)
    hash = Math.imul(hash ^ moves[ply], 0x01000193) ^ (hash >>> 15);
  return joinedHash(
    hashText(looseNameKey(black.name ?? ''), hashText(looseNameKey(white.name ?? ''))),
    scramble(hash),
  );
}

/**
 * The one rule for whether two records are one game. They are if they have one id; or the same players and moves,
 * while no id, date, time or round tells them apart. A short game may be played twice, so it needs a date, and a
 * round or a time as well.
 */
export class GameIdentities {
  private contents: KeyIndex = new KeyIndex();
  private latest: number[] = [];

  /** Past `capacity` games, it starts afresh. */
  constructor(private readonly capacity: number) {}

  /** The same number for the same game. Nothing for one that cannot be known again. */
  of(game: Game): number | undefined {
    const { site, id, playedAtMs, round = UNKNOWN, moves, players } = game;
    const byId = id === undefined ? UNKNOWN : joinedHash(hashText(id, site?.length), hashText(id));
    const day = playedAtMs === undefined ? UNKNOWN : Math.floor(playedAtMs / DAY_MS);
    const time = Math.floor(((playedAtMs ?? 0) % DAY_MS) / 60_000);
    const isLong = moves.length >= TELLING_PLIES;
    const isNamed = players.white.name !== undefined || players.black.name !== undefined;
    if (!isNamed || (!isLong && (byId || !day || !(round || time)))) return byId || undefined;

    const content = contentOf(game);
    const own =
      byId ||
      joinedHash(content / 2 ** 21, scramble(content ^ scramble(day ^ scramble(time ^ (round << 12)))));
    // A date of which only the year is known is read as its first day.
    const knownDay = time === 0 && isNewYear(playedAtMs) ? UNKNOWN : day;
    return isLong ? this.matched(content, [own, byId, knownDay, time, round]) : own;
  }

  /** The identity of the last game with that content, unless they differ in something that both state. */
  private matched(content: number, record: readonly number[]): number {
    if (this.contents.size >= this.capacity) {
      this.contents = new KeyIndex();
      this.latest = [];
    }
    const at = CELLS * this.contents.add(content);
    const { latest } = this;
    const isSame =
      at < latest.length &&
      record.every((cell, i) => i === 0 || !cell || !latest[at + i] || cell === latest[at + i]);
    for (const [i, cell] of record.entries()) latest[at + i] = (isSame && latest[at + i]) || cell;
    return latest[at];
  }
}
