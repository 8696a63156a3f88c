import type { BlunderRate, Circumstance } from '../../coach/clock/blunders.js';
import { MIN_TIMED_GAMES } from '../../coach/clock/evidence.js';
import type { Prices, TimeProfile } from '../../coach/clock/timeProfile.js';
import type { EngineState } from '../../coach/player/sample.js';
import { type PaceProfile, SECONDS_EDGES } from '../../model/clock/pace.js';
import { PHASES } from '../../model/clock/playerClock.js';
import { round, sum } from '../../stats/describe.js';
import { binnedQuantile } from '../../stats/histogram.js';
import { chartSvg, PANEL_HEIGHT, type Point, stacked } from '../pictures/chart.js';
import { INK } from '../pictures/svg.js';
import {
  type Button,
  code,
  type Embed,
  type Page,
  type Reply,
  type RichText,
  rich,
  strong,
  type Verbosity,
} from '../reply.js';
import { clockTime, counted, gamesFooter, peersName, percent, seconds, timeControlName } from '../words.js';
import { habitWords } from './clockHabits.js';
import { lessonButtons } from './lineButtons.js';

function peersWords({ peers }: TimeProfile): string {
  return peers.kind === 'band' ? peersName(peers) : 'your opponents';
}

/** What is missing for lack of evals, and how to get it. */
export function engineParagraphs(engine: EngineState, missing: string): RichText[] {
  if (engine === 'working') return [rich`Stockfish is still looking; this reply will be updated.`];
  if (engine === 'failed')
    return [rich`${missing} need Stockfish, which has stopped answering: ask again in a few minutes.`];
  return engine === 'absent'
    ? [
        rich`${missing} need Stockfish: ask the bot's host to turn it on (${code('STOCKFISH_PATH')}), or on Lichess request computer analysis.`,
      ]
    : [];
}

function overPeers(
  profile: TimeProfile,
  title: string,
  key: 'seconds' | 'left',
  formatY?: (value: number) => string,
): string {
  const points = (values: readonly number[]): Point[] =>
    profile.moves.map(({ move }) => [move, values[move]]);
  const peers = profile.peerPace[key];
  return chartSvg({
    title,
    xLabel: 'move number',
    height: PANEL_HEIGHT,
    formatY,
    yUnit: key === 'left' ? 15 : undefined,
    series: [
      { label: 'you', colour: INK.player, points: points(profile.pace[key].mean) },
      { label: peersWords(profile), colour: INK.accent, style: 'dashed', points: points(peers.mean) },
      {
        label: 'their middle half',
        colour: INK.accent,
        style: 'band',
        points: points(peers.lower),
        upper: points(peers.upper),
      },
    ],
  });
}

const ENOUGH_ANALYSED = 15;

/** With too few games no habit can be found, which is not to say that there is none. */
function withoutFindings(games: number): { title: string; line: RichText } {
  return games < MIN_TIMED_GAMES
    ? {
        title: 'Too few games to judge how you use the clock',
        line: rich`A habit takes ${MIN_TIMED_GAMES} games of one time control to show, and you have ${games}, so play some more and ask again.`,
      }
    : {
        title: 'Nothing stands out in how you use the clock',
        line: rich`No habit of yours differs clearly from your peers' in ${counted(games, 'game')}, so keep your pace.`,
      };
}

/** In brief, only the costliest habit has its evidence and its advice. */
function summary(profile: TimeProfile, form: Verbosity): Reply {
  const { player, findings, timeControl, peers, games, blunders, engine } = profile;
  const words = findings.map((finding) => habitWords(finding, peersWords(profile)));
  const told = form === 'full' ? words : words.slice(0, 1);
  const others = words.slice(told.length).map(({ headline }) => `${headline}.`);
  const body = told.flatMap(({ headline, evidence, habit }, i) => [
    ...(i > 0 ? [[strong(headline)]] : []),
    evidence,
    rich`→ ${habit}`,
    [],
  ]);
  const control = `${timeControlName(timeControl)}${profile.isControlInferred ? ' (inferred from the clocks)' : ''}`;
  const nothing = withoutFindings(games.used);
  const embed: Embed = {
    title: words.at(0)?.headline ?? nothing.title,
    paragraphs: [
      ...(words.length > 0 ? body : [nothing.line]),
      ...(others.length > 0 ? [rich`${strong('Also')}: ${others.join(' ')}`] : []),
      ...(form === 'brief'
        ? []
        : [
            rich`This is your ${control}, beside ${peersWords(profile)} (${counted(peers.games, 'game')})${peers.kind === 'opponents' && peers.hasOtherRatings ? ', since your ratings are not from Lichess' : ''}.`,
          ]),
      ...(engine === 'working' || blunders.games < ENOUGH_ANALYSED
        ? engineParagraphs(engine, 'Findings on blunders')
        : []),
    ],
    picture: {
      name: 'seconds-per-move',
      description: `Seconds per move and clock left in ${control}: the player and ${peersWords(profile)}`,
      svg: stacked(
        [
          overPeers(profile, `Average seconds a move in ${control}`, 'seconds'),
          overPeers(profile, 'Average clock left', 'left', clockTime),
        ],
        PANEL_HEIGHT,
      ),
    },
    footer: `${player}: ${gamesFooter(games)}`,
  };
  return { embeds: [embed] };
}

/** The share of moves that took longer than each time, as far as it is above one in fifty. */
function tailOf(counts: readonly number[]): Point[] {
  const points = SECONDS_EDGES.map((edge, bin): Point => [edge, sum(counts.slice(bin)) / (sum(counts) || 1)]);
  return points.filter((_, bin) => bin === 0 || points[bin - 1][1] > 0.02);
}

function phasesReply(profile: TimeProfile): Reply {
  const at = (pace: PaceProfile, name: string): number[] =>
    pace.phases[PHASES.findIndex((phase) => phase.name === name)];
  const paragraphs = profile.phases.map(
    ({ name, firstMove, lastMove, seconds: own, margin, peerSeconds }) => {
      const [long, peerLong] = [profile.pace, profile.peerPace].map((pace) =>
        seconds(binnedQuantile(SECONDS_EDGES, at(pace, name), 0.9)),
      );
      return rich`• Moves ${firstMove}–${lastMove}: ${strong(seconds(own))} ±${margin.toFixed(1)} on average (${seconds(peerSeconds)}); one move in ten takes over ${long} (${peerLong}).`;
    },
  );
  const height = 400;
  const panels = profile.phases.map(({ name, firstMove, lastMove }) =>
    chartSvg({
      title: `Moves ${firstMove}–${lastMove} that take longer than…`,
      xLabel: 'seconds',
      height,
      formatY: percent,
      series: [
        { label: 'you', colour: INK.player, points: tailOf(at(profile.pace, name)) },
        {
          label: peersWords(profile),
          colour: INK.accent,
          style: 'dashed',
          points: tailOf(at(profile.peerPace, name)),
        },
      ],
    }),
  );
  const picture =
    panels.length > 0
      ? { name: 'phases', description: 'How long moves take in each phase', svg: stacked(panels, height) }
      : undefined;
  return {
    embeds: [
      {
        title: 'Your move times by phase',
        paragraphs: [rich`In brackets: ${peersWords(profile)}.`, ...paragraphs],
        picture,
      },
    ],
  };
}

const MIN_RATE_MOVES = 30;

function blundersReply({ blunders: { games, rates, lowSeconds }, engine }: TimeProfile): Reply {
  const names: Record<Circumstance, string> = {
    snap: 'Snap moves, under a third of the usual time',
    usual: 'Ordinary moves',
    long: 'Long thinks, over twice the usual time',
    lowClock: `With under ${clockTime(lowSeconds)} left`,
  };
  const rate = ({ moves, blunders }: BlunderRate): string =>
    moves < MIN_RATE_MOVES
      ? `${blunders} of ${moves}`
      : `${percent(blunders / moves)} of ${moves.toLocaleString('en')}`;
  const table = [
    rich`Moves that lost over two pawns, from move 8 on, in ${counted(games, 'analysed game')}:`,
    ...rates.map(
      ({ when, own, other }) => rich`• ${names[when]}: ${strong(rate(own))} (opponents ${rate(other)})`,
    ),
    rich`Long thinks come in hard positions, so a high rate there does not mean that thinking hurts.`,
  ];
  return {
    embeds: [
      {
        title: 'Blunders against time',
        paragraphs: [
          ...(games > 0 ? table : [rich`None of these games has been analysed.`]),
          ...engineParagraphs(engine, games > 0 ? 'Your other games' : 'They'),
        ],
      },
    ],
  };
}

function priceReply({ timeControl }: TimeProfile, { perSecond, pieceCancelledAt }: Prices): Reply {
  const shown = perSecond.filter(({ clockSeconds }) => [10, 30, 60, 180].includes(clockSeconds));
  const title = `What a second is worth in ${timeControlName(timeControl)}, in pawns`;
  const series = [
    {
      colour: INK.player,
      points: perSecond.map(({ clockSeconds, pawns }): Point => [clockSeconds, pawns]),
    },
  ];
  return {
    embeds: [
      {
        title: 'The price of a second',
        paragraphs: [
          rich`In a level position in ${timeControlName(timeControl)}, one second of your clock is worth:`,
          ...shown.map(
            ({ clockSeconds, pawns }) =>
              rich`• with ${clockTime(clockSeconds)} each: ${strong(`${Number(pawns.toPrecision(2))} pawns`)}`,
          ),
          ...(timeControl.incrementSeconds === 0
            ? [rich`A piece up with ${round(pieceCancelledAt)} s against 25 s, your chances are only even.`]
            : []),
          rich`So think when you have plenty, and move when you do not. This comes from how Lichess games have ended, not from yours.`,
        ],
        picture: {
          name: 'price',
          description: title,
          svg: chartSvg({ title, xLabel: 'seconds on each clock', series }),
        },
      },
    ],
  };
}

function longThinkButtons({ findings }: TimeProfile): Button[] {
  const longThink = findings.flatMap((finding) => ('longThink' in finding && finding.longThink) || []).at(0);
  return longThink ? lessonButtons(longThink.line, longThink.warning?.better ?? longThink.answer) : [];
}

export function timeProfilePages(profile: TimeProfile): Page[] {
  const { prices } = profile;
  return [
    {
      id: 'summary',
      label: 'Summary',
      reply: () => ({ ...summary(profile, 'brief'), buttons: longThinkButtons(profile) }),
      details: () => summary(profile, 'full'),
    },
    { id: 'phases', label: 'By phase', reply: () => phasesReply(profile) },
    { id: 'blunders', label: 'Blunders and time', reply: () => blundersReply(profile) },
    ...(prices
      ? [{ id: 'price', label: 'Price of a second', reply: (): Reply => priceReply(profile, prices) }]
      : []),
  ];
}
