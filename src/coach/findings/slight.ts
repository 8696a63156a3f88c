import { type Finding, isMistake } from './finding.js';
import type { FindingList } from './findings.js';

/** A point in two thousand games. This is judgement. */
export const LEAST_COST = 0.05;
/** The same wrong move so often is a habit, and quick to fix, however rare its position. */
const HABIT_GAMES = 3;

function hasNothingInCommon(finding: Finding): boolean {
  if (finding.kind === 'missedMove') return !finding.commonShape && !finding.cue && !finding.commonSkill;
  return finding.kind === 'wrongMove' && !finding.reply && !finding.commonSkill;
}

/** A mistake that is not worth a player's time: it costs next to nothing, or is a theme with nothing to look out for. */
export function isSlight(finding: Finding): boolean {
  if (finding.kind === 'position' && finding.times >= HABIT_GAMES) return false;
  return isMistake(finding) && (finding.cost < LEAST_COST || hasNothingInCommon(finding));
}

/** They join the repeated ones, which JSON has and no screen shows. */
export function withoutSlight(list: FindingList): FindingList {
  const { findings, repeated } = list;
  return {
    ...list,
    findings: findings.filter((finding) => !isSlight(finding)),
    repeated: [...repeated, ...findings.filter(isMistake).filter(isSlight)],
  };
}
