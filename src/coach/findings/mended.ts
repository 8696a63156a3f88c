import type { PositionKey } from '../../chess/board.js';
import type { Colour } from '../../chess/colour.js';
import { nextPly } from '../../chess/line.js';
import { groupBy } from '../../stats/group.js';
import type { Advice, CoachedPlayer } from '../player/coachedPlayer.js';
import { decisionsIn, type PlayerPosition } from '../player/graphs.js';
import { type Checked, REFUTED } from '../repertoire/correction.js';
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
  { judge }: CoachedPlayer,
  suspects: readonly Suspect[],
  { board, line, sources, choices }: PlayerPosition,
): Checked<Mended> {
  const suspected = new Set(suspects.map(({ played }) => played.move));
  const visitBySource = new Map(
    choices.flatMap(({ move, sources: games }) => {
      const { verdict } = judge.judge(board, move);
      return games.map((source) => [source, { source, move, verdict }] as const);
    }),
  );
  const visits = sources.flatMap((source) => visitBySource.get(source) ?? []);
  const isWrong = ({ move, verdict }: (typeof visits)[number]): boolean =>
    verdict === 'mistake' || (verdict === 'unknown' && suspected.has(move));
  const since = visits.findIndex(isWrong);
  const times = visits.filter(isWrong).length;
  if (times < MIN_TIMES) return REFUTED;
  const needed = visitsToMend(times, visits.length - since);
  if (since < needed) return REFUTED;

  const unknown = visits.filter(
    (visit, age) => visit.verdict === 'unknown' && (age < since || isWrong(visit)),
  );
  if (unknown.length > 0)
    return { found: undefined, unjudged: [board, ...unknown.map(({ move }) => nextPly(line, move).after)] };
  if (visits.slice(0, since).some(({ verdict }) => verdict !== 'sound')) return REFUTED;
  const atMs = visits[since - needed].source.game.playedAtMs ?? 0;
  return { found: { position: board.key(), colour: board.colourToMove, visits: needed, atMs }, unjudged: [] };
}

/** By games alone, whatever has been drilled. One that comes back is no longer among them. */
export function mendedMistakes(history: History): Advice & { readonly found: readonly Mended[] } {
  const suspected = groupBy(history.own, ({ played }) => played.before.key());
  const checked = decisionsIn(history.graphs, MIN_TIMES + MIN_SOUND_VISITS)
    .filter(({ board }) => suspected.has(board.key()))
    .map((position) => mendedAt(history.player, suspected.get(position.board.key()) ?? [], position));
  return {
    found: checked.flatMap(({ found }) => found ?? []),
    unjudged: checked.flatMap(({ unjudged }) => unjudged),
  };
}
