import { flatMapSteps, type Steps } from '../../base/steps.js';
import { scoreFor } from '../../chess/evaluation.js';
import { pliesFrom } from '../../chess/line.js';
import { groupBy, rankBy } from '../../stats/group.js';
import { differenceWithMargin, meanWithMargin, type WithMargin } from '../../stats/margin.js';
import { hashText } from '../../stats/random.js';
import { mainFault } from '../explain/explain.js';
import { SKILLS, type Skill, skillOf } from '../explain/skill.js';
import { MIN_PERIOD_GAMES } from '../player/change.js';
import { costOf } from './finding.js';
import type { History, Suspect } from './history.js';
import { type InCommon, inCommon, lossPerGame } from './theme.js';

/** How often a skill fails a player on moves 1-12, by the quick search. Rates are times in ten games. */
export interface SkillMeasure {
  readonly skill: Skill;
  readonly rate: WithMargin;
  readonly opponentRate: number;
  /** The player's rate less the opponent's, game by game. */
  readonly excess: WithMargin;
  /** In real points, over the next 100 games. */
  readonly cost: number;
  /** For each of `Skills.playedAtMs`. */
  readonly times: readonly number[];
}

/** The database stores it. */
export interface Skills {
  /** Those that cost most, and most beyond the opponents, come first. */
  readonly measures: readonly SkillMeasure[];
  /** Of the scanned games. */
  readonly playedAtMs: readonly number[];
}

/** The games since then are set beside those before. */
export interface Period {
  readonly sinceMs: number;
  /** It is the time of the member's first exercise, and not a month ago. */
  readonly isPractice: boolean;
}

type SuspectsBySkill = ReadonlyMap<Skill | undefined, readonly Suspect[]>;

const GAMES_A_RATE = 10;
/** A window has about 2,000 suspects, each takes two milliseconds, and its findings are made many times over. */
const MOST_REMEMBERED = 100_000;
const remembered = new Map<string, Skill | undefined>();

function findSkill({ scan: { bestLines, scores }, line, played }: Suspect): Skill | undefined {
  const { before, after, index } = played;
  const [was, is] = [index, index + 1].map((at) => scoreFor(before.colourToMove, scores[at]));
  const lines = {
    previous: line.at(-1),
    played: [played, ...pliesFrom(after, index + 1, bestLines[index + 1])],
    better: pliesFrom(before, index, bestLines[index]),
  };
  const fault = mainFault(lines, { verdict: 'mistake', before: was, after: is });
  return fault && skillOf(fault);
}

/** Nothing where the explainer has no reason. */
export function skillIn(suspect: Suspect): Skill | undefined {
  const { scan, line, played } = suspect;
  // Another game may reach the same move by another route, or have a deeper search of it.
  const evidence = [played.index, played.index + 1].map((at) => [scan.scores[at], scan.bestLines[at]]);
  const key = `${played.before.key()} ${played.move} ${line.at(-1)?.move} ${hashText(String(evidence))}`;
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, findSkill(suspect));
  return remembered.get(key);
}

export function skillInCommon(suspects: readonly Suspect[]): InCommon<Skill> | undefined {
  return inCommon(suspects, (each) => [skillIn(each) ?? []].flat());
}

export function* bySkill(suspects: readonly Suspect[]): Steps<SuspectsBySkill> {
  const skills = yield* flatMapSteps(suspects, (suspect) => ({ suspect, skill: skillIn(suspect) }));
  const groups = groupBy(skills, ({ skill }) => skill);
  return new Map(Array.from(groups, ([skill, group]) => [skill, group.map(({ suspect }) => suspect)]));
}

export function* skillSteps(history: History): Steps<Skills> {
  const [own, theirs] = [yield* bySkill(history.own), yield* bySkill(history.opponents)];
  const timesIn = (suspects: readonly Suspect[]): number[] => {
    const byGame = groupBy(suspects, ({ scan }) => scan);
    return history.scans.map((scan) => byGame.get(scan)?.length ?? 0);
  };
  const rateOf = (times: readonly number[]): WithMargin =>
    meanWithMargin(
      times.map((each) => GAMES_A_RATE * each),
      1,
    );
  const weighed = SKILLS.map((skill) => {
    const [mine, others] = [own.get(skill) ?? [], theirs.get(skill) ?? []];
    const [times, opponentTimes] = [timesIn(mine), timesIn(others)];
    const measure = {
      skill,
      rate: rateOf(times),
      opponentRate: rateOf(opponentTimes).value,
      excess: rateOf(times.map((each, game) => each - opponentTimes[game])),
      cost: costOf(lossPerGame(history, mine)),
      times,
    };
    // Half of a difference from the opponents comes back in other games.
    return { measure, weight: measure.cost + (measure.cost - costOf(lossPerGame(history, others))) / 2 };
  });
  return {
    measures:
      history.scans.length > 0 ? rankBy(weighed, ({ weight }) => weight).map(({ measure }) => measure) : [],
    playedAtMs: history.scans.map(({ sampled }) => sampled.game.playedAtMs ?? 0),
  };
}

/** In the rate: the games since that time, less those before it. Nothing with too few of either. */
export function changeSince(
  { playedAtMs }: Skills,
  { times }: SkillMeasure,
  sinceMs: number,
): WithMargin | undefined {
  const [later, earlier] = [true, false].map((isLater) =>
    times.filter((_, game) => playedAtMs[game] >= sinceMs === isLater).map((each) => GAMES_A_RATE * each),
  );
  return Math.min(later.length, earlier.length) < MIN_PERIOD_GAMES
    ? undefined
    : differenceWithMargin(later, earlier, 1);
}
