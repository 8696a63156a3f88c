import type { ClockHabit } from '../../coach/clock/habits/index.js';
import type { LongThink } from '../../coach/clock/longThink.js';
import type { TimeProfile } from '../../coach/clock/timeProfile.js';
import { correctionJson, countsJson, sansOf } from './shared.js';

function longThinkJson(longThink: LongThink): object {
  return {
    colour: longThink.colour,
    moves: sansOf(longThink.line),
    name: longThink.name,
    games: longThink.games,
    seconds: longThink.seconds,
    peerSeconds: longThink.peerSeconds,
    usual: longThink.usual.ply.san,
    verdict: longThink.usual.judgement.verdict,
    answer: longThink.answer?.san,
    warning: longThink.warning && correctionJson(longThink.warning),
  };
}

function findingJson(finding: ClockHabit): object {
  if (finding.kind !== 'slowOpening') return finding;
  const { longThink, cost, ...pacing } = finding;
  return { ...pacing, stall: longThink && longThinkJson(longThink), cost };
}

export function timeProfileJson(profile: TimeProfile): object {
  return {
    player: profile.player,
    games: countsJson(profile.games),
    timeControl: profile.timeControl,
    isControlInferred: profile.isControlInferred,
    peers: profile.peers,
    findings: profile.findings.map(findingJson),
    phases: profile.phases,
    moves: profile.moves,
    pace: profile.pace,
    peerPace: profile.peerPace,
    blunders: profile.blunders,
    prices: profile.prices,
    engine: profile.engine,
  };
}
