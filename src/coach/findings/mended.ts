import type { PositionKey } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import type { Move } from '../../chess/move.js';
import { groupBy } from '../../stats/group.js';
import type { CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn, type PlayerChoice, type PlayerPosition } from '../player/graphs.js';
import type { History, Suspect } from './history.js';

/** A repeated mistake that the player's later games have done without, for longer than chance explains. */
export interface Mended {
  readonly position: PositionKey;
  readonly colour: Colour;
  /** How many sound visits in a row it took to show that. */
  readonly visits: number;
  /** When the last of those was played. */
  readonly atMs: number;
}

const MIN_TIMES = 2;
const MIN_SOUND_VISITS = 2;
/** That so many visits would have gone well, had nothing changed. */
const MAX_CHANCE = 0.1;

/** The mistake was made `times` times in `visits`. */
export function visitsToMend(times: number, visits: number): number {
  return Math.max(MIN_SOUND_VISITS, Math.ceil(Math.log(MAX_CHANCE) / Math.log(1 - times / (visits + 1))));
}

function mendedAt(
  { judge, repertoire }: CoachedPlayer,
  suspects: readonly Suspect[],
  position: PlayerPosition,
): Mended | undefined {
  const { board: before, sources, choices } = position;
  const suspected = new Set(suspects.map(({ played }) => played.move));
  const isWrong = (move: Move): boolean => {
    const { verdict } = judge.judge({ before, move });
    return (
      (verdict === 'mistake' || (verdict === 'unknown' && suspected.has(move))) &&
      !repertoire.keeps({ before, move })
    );
  };
  const wrong = judge.tentatively(() => choices.filter(({ move }) => isWrong(move)));
  const wrongGames = new Set(wrong.flatMap((choice) => choice.sources));
  if (wrongGames.size < MIN_TIMES) return undefined;
  const since = sources.findIndex((game) => wrongGames.has(game));
  const needed = visitsToMend(wrongGames.size, sources.length - since);
  if (since < needed) return undefined;
  const later = choices.filter((choice) => sources.slice(0, since).includes(choice.sources[0]));
  const verdictsOn = (some: readonly PlayerChoice[]): string[] =>
    some.map(({ move }) => judge.judge({ before, move }).verdict);
  const [ofWrong, ofLater] = [wrong, later].map(verdictsOn);
  if (ofWrong.includes('unknown') || ofLater.some((verdict) => verdict !== 'sound')) return undefined;
  const atMs = sources[since - needed].game.playedAtMs ?? 0;
  return { position: before.key(), colour: before.colourToMove, visits: needed, atMs };
}

/** By games alone, whatever has been drilled. One that comes back is no longer among them. */
export function mendedMistakes({ player, own }: History): Mended[] {
  const suspected = groupBy(own, ({ played }) => played.before.key());
  return decisionsIn(player.graphs, MIN_TIMES + MIN_SOUND_VISITS).flatMap((position) => {
    const suspects = suspected.get(position.board.key());
    return (suspects && mendedAt(player, suspects, position)) ?? [];
  });
}
