import type { GroupUse, OpeningReport } from '../../coach/opening.js';
import { briefName, joined, movesSpan, resultsLine } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { code, type Line, line, link, type Reply, strong } from '../reply.js';
import { colourName, counted, percent } from '../words.js';

function groupLine({ from, to, games, share, score }: GroupUse): Line {
  const who =
    from === undefined
      ? to === undefined
        ? 'Masters'
        : `Under ${to}`
      : to === undefined
        ? `${from} and over`
        : `${from}–${to}`;
  const often =
    share >= 0.1 ? percent(share) : `1 in ${Number((1 / share).toPrecision(2)).toLocaleString('en')}`;
  return line`• ${who}: ${often}${score === undefined ? '' : line`, score ${strong(percent(score))}`} (${counted(games, 'game')})`;
}

function ownLine({ own }: OpeningReport): Line {
  if (!own) return line`Use ${code('/link')} to see your own record here.`;
  if (own.results.length === 0)
    return line`You have not had this position in your last ${counted(own.games, 'game')}.`;
  return line`Your record: ${joined(
    own.results.map((results) => line`as ${colourName(results.colour)} ${resultsLine(results)}`),
    '; ',
  )}.`;
}

function narrownessLine({ narrowness: { legal, games, common } }: OpeningReport): Line {
  const real =
    games === undefined || common === undefined
      ? 'too few real games get here to say how many are played'
      : `${common.toLocaleString('en')} of them cover 90% of ${counted(games, 'real game')}`;
  return line`The next two moves of each side can go ${counted(legal, 'legal way')}; ${real}.`;
}

function placeLines({ community, related, complexity, eco, name }: OpeningReport): Line[] {
  const rarity = complexity
    ? `Complexity: ${percent(Math.min(0.99, complexity.above))} of online games have a less specialised opening.`
    : `Too few online players have its code ${eco} to give it a complexity.`;
  const names = [...new Set(related.map(({ name }) => briefName(name)))]
    .filter((other) => other !== briefName(name))
    .join('; ');
  return [
    line`${rarity}`,
    line`${community ? `On the map it is in "${community}". ` : ''}${names ? `Its players also tend to have: ${names}.` : ''}`,
  ];
}

export function openingReply(report: OpeningReport): Reply {
  const { name, eco, moves, colour, groups, isPastBook } = report;
  const uses =
    groups.length > 0
      ? [
          line`How often ${colourName(colour)} plays it, and the score against an equal opponent:`,
          ...groups.map(groupLine),
        ]
      : [line`It is too rare for figures by rating.`];
  return {
    cards: [
      {
        title: `${isPastBook ? 'A line of the ' : ''}${name} (${eco})`,
        lines: [
          [movesSpan(moves)],
          ownLine(report),
          ...uses,
          narrownessLine(report),
          ...placeLines(report),
          [link('Open on Lichess', analysisUrl(moves, colour))],
        ],
        picture: boardPicture('opening', moves, colour, moves.length - 1),
      },
    ],
  };
}
