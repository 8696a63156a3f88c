import { movesOf } from '../../chess/line.js';
import { makeLineCode } from '../../chess/lineCode.js';
import type { GroupUse, OpeningReport } from '../../coach/explorer/opening.js';
import type { NamedLine } from '../../model/openings/theory.js';
import { briefName, joined, movesSpan, resultsText } from '../lineWords.js';
import { analysisUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { code, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, percent } from '../words.js';

export function otherMeaningText({ name, eco }: NamedLine): RichText {
  return rich`The name may also mean the ${strong(name)} (${eco}).`;
}

function groupName({ from, to }: GroupUse): string {
  if (from === undefined) return to === undefined ? 'Masters' : `Under ${to}`;
  return to === undefined ? `${from} and over` : `${from}–${to}`;
}

function groupText(group: GroupUse): RichText {
  const { games, share, score } = group;
  const often =
    share >= 0.1 ? percent(share) : `1 in ${Number((1 / share).toPrecision(2)).toLocaleString('en')}`;
  return rich`• ${groupName(group)}: ${often}${score === undefined ? '' : rich`, score ${strong(percent(score))}`} (${counted(games, 'game')})`;
}

function ownText({ own }: OpeningReport): RichText {
  if (!own) return rich`Use ${code('/link')} to see your own record here.`;
  if (own.results.length === 0)
    return rich`You have not had this position in your last ${counted(own.games, 'game')}.`;
  return rich`Your record: ${joined(
    own.results.map((results) => rich`as ${colourName(results.colour)} ${resultsText(results)}`),
    '; ',
  )}.`;
}

function narrownessText({ narrowness: { legal, games, common } }: OpeningReport): RichText {
  const real =
    games === undefined || common === undefined
      ? 'too few real games get here to say how many are played'
      : `${common.toLocaleString('en')} of them cover 90% of ${counted(games, 'real game')}`;
  return rich`the next two moves of each side can go ${counted(legal, 'legal way')}; ${real}.`;
}

function placeParagraphs({ related, complexity, eco, name }: OpeningReport): RichText[] {
  const rarity = complexity
    ? `Complexity: ${percent(Math.min(0.99, complexity.above))} of online games have a less specialised opening.`
    : `Too few online players have its code ${eco} to give it a complexity.`;
  const names = [...new Set(related.map(({ name }) => briefName(name)))]
    .filter((other) => other !== briefName(name))
    .join('; ');
  return [rich`${rarity}`, rich`${names ? `Its players also tend to have: ${names}.` : ''}`];
}

/** The figures behind the browser's button, and what the terminal prints. */
export function openingReply(report: OpeningReport): Reply {
  const { name, eco, line, colour, groups, isPastName, mainLine, other } = report;
  const uses =
    groups.length > 0
      ? [
          rich`How often ${colourName(colour)} plays it, and the score against an equal opponent:`,
          ...groups.map(groupText),
        ]
      : [rich`It is too rare for figures by rating.`];
  return {
    text: other && otherMeaningText(other),
    embeds: [
      {
        title: `${isPastName ? 'A line of the ' : ''}${name} (${eco})`,
        paragraphs: [
          [movesSpan(line)],
          ...(mainLine.length > 0 ? [rich`The main line goes on ${movesSpan(mainLine)}.`] : []),
          ownText(report),
          ...uses,
          ...placeParagraphs(report),
          [link('Open on Lichess', analysisUrl(line, colour))],
        ],
        picture: boardPicture('opening', line, colour),
      },
    ],
    buttons: [{ label: 'How narrow is it?', command: 'opening', state: [makeLineCode(movesOf(line))] }],
  };
}

export function narrownessReply(report: OpeningReport): Reply {
  return { text: rich`After ${movesSpan(report.line)}: ${narrownessText(report)}` };
}
