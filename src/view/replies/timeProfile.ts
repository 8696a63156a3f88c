import type { ClockPeers, Pacing, Phase, TimeProfile } from '../../coach/timeProfile.js';
import { rankBy } from '../../stats/group.js';
import { chartSvg, type Point } from '../pictures/chart.js';
import { INK } from '../pictures/svg.js';
import { type Line, line, type Page, type Picture, type Reply, strong } from '../reply.js';
import { counted, gamesFooter, peersName, seconds, timeControlName } from '../words.js';

/** A smaller difference is not worth a change of habit, however certain it is. */
const NOTABLE_RATIO = 1.2;

function peersWords(peers: ClockPeers): string {
  return peers.kind === 'band' ? peersName(peers) : 'your opponents';
}

const ADVICE: Record<Phase['name'], { slow: string; fast?: string }> = {
  opening: { slow: 'Play your opening moves faster' },
  middlegame: { slow: 'Decide sooner in the middlegame', fast: 'Slow down in the middlegame' },
  ending: { slow: 'You keep a reserve: spend it sooner' },
};

/** The notable phase in which most seconds are at stake. */
function headline({ phases }: TimeProfile): string {
  const findings = phases.flatMap(({ name, seconds: own, peerSeconds, margin, firstMove, lastMove }) => {
    const isNotable =
      Math.abs(own - peerSeconds) > margin && Math.max(own / peerSeconds, peerSeconds / own) > NOTABLE_RATIO;
    const advice = ADVICE[name][own > peerSeconds ? 'slow' : 'fast'];
    return isNotable && advice
      ? { advice, stake: Math.abs(own - peerSeconds) * Math.min(20, lastMove - firstMove + 1) }
      : [];
  });
  return rankBy(findings, ({ stake }) => stake).at(0)?.advice ?? 'Your pace needs no change';
}

function phaseLine(phase: Phase & Pacing): Line {
  return line`• Moves ${phase.firstMove}–${phase.lastMove}: you take ${strong(seconds(phase.seconds))} (±${phase.margin.toFixed(1)}), they take ${seconds(phase.peerSeconds)}`;
}

function pacePicture({ moves, timeControl, peers }: TimeProfile): Picture {
  const points = (value: (pacing: Pacing) => number): Point[] =>
    moves.map((pacing) => [pacing.move, value(pacing)]);
  const title = `Seconds per move in ${timeControlName(timeControl)}`;
  const svg = chartSvg({
    title,
    xLabel: 'move number',
    series: [
      { label: 'you', colour: INK.player, points: points((pacing) => pacing.seconds) },
      {
        label: 'margin of error',
        colour: INK.player,
        style: 'band',
        points: points((pacing) => Math.max(0, pacing.seconds - pacing.margin)),
        upper: points((pacing) => pacing.seconds + pacing.margin),
      },
      {
        label: peersWords(peers),
        colour: INK.accent,
        style: 'dashed',
        points: points((pacing) => pacing.peerSeconds),
      },
    ],
  });
  return { name: 'seconds-per-move', description: `${title}: the player and ${peersWords(peers)}`, svg };
}

export function timeProfilePages(profile: TimeProfile): Page[] {
  return [{ id: 'summary', label: 'Summary', reply: () => timeProfileReply(profile) }];
}

function timeProfileReply(profile: TimeProfile): Reply {
  const { player, peers, timeControl, phases, games } = profile;
  const intro = line`Your average time a move in ${timeControlName(timeControl)}, beside ${peersWords(peers)} (${counted(peers.games, 'game')}):`;
  return {
    cards: [
      {
        title: headline(profile),
        lines: [intro, ...phases.map(phaseLine)],
        picture: pacePicture(profile),
        footer: `${player}: ${gamesFooter(games)}`,
      },
    ],
  };
}
