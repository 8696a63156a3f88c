import type { ClockHabit } from '../../coach/clock/habits/index.js';
import type { LongThink } from '../../coach/clock/longThink.js';
import type { TimeProfile } from '../../coach/clock/timeProfile.js';
import { correctionJson, countsJson, sansOf } from './shared.js';

function stallJson(stall: LongThink): object {
  return {
    colour: stall.colour,
    moves: sansOf(stall.line),
    name: stall.name,
    games: stall.games,
    seconds: stall.seconds,
    peerSeconds: stall.peerSeconds,
    usual: stall.usual.ply.san,
    verdict: stall.usual.judgement.verdict,
    answer: stall.answer?.san,
    warning: stall.warning && correctionJson(stall.warning),
  };
}

function findingJson(finding: ClockHabit): object {
  return finding.kind === 'slowOpening'
    ? { ...finding, stall: finding.stall && stallJson(finding.stall) }
    : finding;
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
