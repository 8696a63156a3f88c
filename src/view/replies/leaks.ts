import type { Colour } from '../../chess/colour.js';
import { numberedMove } from '../../chess/notation.js';
import type { Departure, GameRef, Gap, Leak } from '../../coach/repairs.js';
import type { RepertoireReport } from '../../coach/repertoire.js';
import { DAY_MS } from '../../time.js';
import { briefName, joined, movesSpan, resultsLine } from '../lineWords.js';
import { gameUrl } from '../links.js';
import {
  type Button,
  type Card,
  code,
  type Line,
  line,
  link,
  type Reply,
  type Span,
  strong,
} from '../reply.js';
import { colourName, counted, percent, shortened } from '../words.js';
import { goalButton } from './goal.js';

function gameSpan(game: GameRef, colour: Colour): Span {
  const date = game.day === undefined ? '' : new Date(game.day * DAY_MS).toISOString().slice(0, 10);
  const url = gameUrl(game, colour);
  const label = `${date} against ${shortened(game.opponent ?? '?', 24)}`.trim();
  return url ? link(date || label, url) : label;
}

function departureLine({ moves, games, strongerShare, strongerGames, instead }: Departure): Line {
  const ply = moves.length - 1;
  const alternatives = instead.map(
    ({ move, share }) => line`${strong(numberedMove(move, ply))} (${percent(share)})`,
  );
  const place = ply === 0 ? 'You open' : line`After ${movesSpan(moves.slice(0, -1))} you play`;
  const rarity = strongerShare < 0.01 ? 'hardly ever do' : `do in ${percent(strongerShare)} of theirs`;
  return line`${place} ${code(numberedMove(moves[ply], ply))} in ${counted(games, 'game')}; stronger players ${rarity}. They choose ${joined(alternatives, ' or ')}, in ${counted(strongerGames, 'game')}.`;
}

function leakLines(leak: Leak, isCertain: boolean): Line[] {
  const { colour, moves, name, cost, departure, losses } = leak;
  const price = isCertain
    ? `, which has cost you about ${counted(Math.max(1, Math.round(cost)), 'point')}`
    : '';
  return [
    line`${strong(`${briefName(name)}, as ${colourName(colour)}`)} ${movesSpan(moves)}`,
    line`You score ${resultsLine(leak)}${price}.`,
    departure
      ? departureLine(departure)
      : line`No single early move accounts for it, so look at the plans that follow.`,
    ...(losses.length > 0
      ? [
          line`Replay your losses: ${joined(
            losses.map((loss) => gameSpan(loss, colour)),
            ', ',
          )}.`,
        ]
      : []),
  ];
}

function leaksCard({ leaks, watch }: RepertoireReport): Card {
  const apart = (blocks: Line[][]): Line[] => blocks.flatMap((block, i) => (i > 0 ? [[], ...block] : block));
  if (leaks.length > 0)
    return {
      title: leaks.length > 1 ? 'Repair these lines first' : 'Repair this line first',
      lines: apart(leaks.map((leak) => leakLines(leak, true))),
    };
  const intro = line`No line scores worse than bad luck could explain.${watch.length > 0 ? ' These are the ones to watch:' : ''}`;
  return { title: 'No clear leak', lines: apart([[intro], ...watch.map((leak) => leakLines(leak, false))]) };
}

function gapLine({ colour, moves, games, answers, advice }: Gap): Line {
  const move = (san: string): string => numberedMove(san, moves.length);
  const tried = answers.slice(0, 3).map((answer) => line`${code(move(answer.move))} ×${answer.games}`);
  const more = answers.length > tried.length ? ` and ${answers.length - tried.length} more` : '';
  const why = advice?.isOwn
    ? 'you have played it, and it is sound'
    : `it is sound, and ${percent(advice?.share ?? 0)} of strong players choose it`;
  const settle = advice
    ? line` Settle on ${strong(move(advice.move))}: ${why}.`
    : ' Pick one and keep to it.';
  return line`• As ${colourName(colour)} after ${movesSpan(moves)} you gave ${answers.length} different answers in ${counted(games, 'game')} (${joined(tried, ', ')}${more}).${settle}`;
}

/** The goal is the move that stronger players choose, or else the line itself, played better. */
function leakButton({ colour, moves, name, departure }: Leak, isAlone: boolean): Button {
  const better = departure?.instead.at(0);
  const aim = departure && better ? [...departure.moves.slice(0, -1), better.move] : moves;
  const what = better ? numberedMove(better.move, aim.length - 1) : briefName(name);
  return goalButton(isAlone ? 'Make it my goal' : `Make it my goal: ${what}`, colour, aim, aim.length - 1);
}

export function leaksReply(report: RepertoireReport): Reply {
  const gaps: Card =
    report.gaps.length > 0
      ? { title: 'Gaps: choose one answer', lines: report.gaps.map(gapLine) }
      : { title: 'No gaps', lines: [line`You have a usual answer to every reply that you often meet.`] };
  const shown = report.leaks.length > 0 ? report.leaks : report.watch;
  return {
    buttons: shown.map((leak) => leakButton(leak, shown.length === 1)),
    cards: [
      leaksCard(report),
      {
        ...gaps,
        footer: `A line counts every move order into it. Stronger players are masters and those rated ${report.strongerFrom} and over.`,
      },
    ],
  };
}
