import type { Finding } from '../../coach/clock/findings/index.js';
import type { Stall } from '../../coach/clock/stall.js';
import type { TimeProfile } from '../../coach/clock/timeProfile.js';
import type { Moment, Review } from '../../coach/review/review.js';
import { correctionJson, countsJson, sansOf } from './shared.js';

function stallJson({
  colour,
  line,
  name,
  games,
  seconds,
  peerSeconds,
  usual,
  answer,
  warning,
}: Stall): object {
  return {
    colour,
    moves: sansOf(line),
    name,
    games,
    seconds,
    peerSeconds,
    usual: usual.ply.san,
    verdict: usual.judgement.verdict,
    answer: answer?.san,
    warning: warning && correctionJson(warning),
  };
}

function findingJson(finding: Finding): object {
  return finding.kind === 'slowOpening'
    ? { ...finding, stall: finding.stall && stallJson(finding.stall) }
    : finding;
}

export function timeProfileJson(profile: TimeProfile): object {
  const {
    player,
    games,
    timeControl,
    peers,
    findings,
    phases,
    moves,
    pace,
    peerPace,
    blunders,
    prices,
    engine,
  } = profile;
  return {
    player,
    games: countsJson(games),
    timeControl,
    peers,
    findings: findings.map(findingJson),
    phases,
    moves,
    pace,
    peerPace,
    blunders,
    prices,
    engine,
  };
}

function momentJson({
  ply,
  mover,
  move,
  before,
  after,
  seconds,
  secondsLeft,
  isClock,
  correction,
}: Moment): object {
  const judged = correction && { verdict: correction.judgement.verdict, better: correction.instead.san };
  return { ply, mover, move: move?.san, before, after, seconds, secondsLeft, isClock, ...judged };
}

export function reviewJson(review: Review): object {
  const { site, id, result, timeControl, colour, players, opening } = review;
  const { moveSeconds, expectedScore, boardScore, hasClocks, moments, engine } = review;
  return {
    site,
    id,
    result,
    timeControl,
    colour,
    players,
    book: opening && {
      eco: opening.eco,
      name: opening.name,
      plies: opening.lastMove.index + 1,
      lastMove: opening.lastMove.san,
    },
    moveSeconds,
    expectedScore,
    boardScore,
    hasClocks,
    moments: moments.map(momentJson),
    engine,
  };
}
