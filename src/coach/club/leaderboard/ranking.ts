import { rankBy } from '../../../stats/group.js';
import { normalCdf, Z_95 } from '../../../stats/normal.js';
import type { Form } from './form.js';
import type { Score } from './score.js';

export interface Entrant extends Form {
  readonly id: string;
  readonly name: string;
}

export interface LeaderboardRow {
  readonly id: string;
  readonly name: string;
  readonly rank: number;
  /** Absent if they had too few games then. */
  readonly lastRank: number | undefined;
  readonly fitness: number;
  /** Half the 95% interval. */
  readonly margin: number;
  readonly games: number;
}

export interface Improvement {
  readonly name: string;
  readonly by: number;
  readonly margin: number;
  readonly games: number;
  readonly baselineGames: number;
}

export interface Leaderboard {
  readonly rows: readonly LeaderboardRow[];
  /** Members with too few games to be ranked. */
  readonly unranked: readonly { readonly id: string; readonly games: number }[];
  readonly mostImproved: Improvement | undefined;
}

/** The share of weeks in which a leaderboard whose members stay as they are may crown one of them. */
const FALSE_CROWN_RATE = 0.025;

/** Best first. Equal scores share a rank. */
function ranked(
  members: readonly Entrant[],
  pick: (form: Form) => Score | undefined,
): [Entrant, Score, number][] {
  const scored = members.flatMap((member) => {
    const score = pick(member);
    return score ? [{ member, score }] : [];
  });
  let rank = 0;
  return rankBy(scored, ({ score }) => score.value).map(({ member, score }, i, all) => {
    if (i === 0 || all[i - 1].score.value - score.value > 1e-9) rank = i + 1;
    return [member, score, rank];
  });
}

function mostImproved(members: readonly Entrant[]): Improvement | undefined {
  const changes = members.flatMap(({ name, week, lastWeek }): Improvement[] => {
    if (!week || !lastWeek) return [];
    const margin = Z_95 * Math.hypot(week.standardError, lastWeek.standardError);
    return [
      {
        name,
        by: week.value - lastWeek.value,
        margin,
        games: week.games,
        baselineGames: lastWeek.games,
      },
    ];
  });
  // Bonferroni: among many members, somebody is always beyond their own interval.
  const real = changes.filter(
    ({ by, margin }) => normalCdf((-Z_95 * by) / margin) < FALSE_CROWN_RATE / changes.length,
  );
  return rankBy(real, ({ by }) => by).at(0);
}

export function leaderboardOf(members: readonly Entrant[]): Leaderboard {
  const lastRanks = new Map(
    ranked(members, ({ lastWeek }) => lastWeek).map(([member, , rank]) => [member, rank]),
  );
  return {
    rows: ranked(members, ({ now }) => now).map(([member, { value, standardError, games }, rank]) => ({
      id: member.id,
      name: member.name,
      rank,
      lastRank: lastRanks.get(member),
      fitness: value,
      margin: Z_95 * standardError,
      games,
    })),
    unranked: members.filter(({ now }) => !now).map(({ id, games }) => ({ id, games })),
    mostImproved: mostImproved(members),
  };
}

/** How many places from the top, the first included, are within chance of the first. */
export function placesLevelWithFirst(rows: readonly LeaderboardRow[]): number {
  const [first] = rows;
  const behind = rows.findIndex(
    ({ fitness, margin }) => first.fitness - fitness > Math.hypot(first.margin, margin),
  );
  return behind < 0 ? rows.length : behind;
}
