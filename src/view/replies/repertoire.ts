import { COLOURS, type Colour } from '../../chess/colour.js';
import { numberedMove } from '../../chess/notation.js';
import type { LineResults } from '../../coach/openings/lines.js';
import type { CodeUse } from '../../coach/openings/openingUse.js';
import type { RepertoireReport } from '../../coach/openings/repertoire.js';
import type { Section, SectionName } from '../../coach/openings/sections.js';
import type { Shift } from '../../coach/player/change.js';
import type { Model } from '../../model/model.js';
import { shortFamily } from '../../model/network/names.js';
import { nodeOf } from '../../model/openings/node.js';
import { round, sum } from '../../stats/describe.js';
import { accuracyText, afterTenText, scanText } from '../accuracyWords.js';
import { briefName, joined, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { repertoirePgn } from '../pgn.js';
import { type Layer, mapSvg } from '../pictures/map.js';
import { drawableName } from '../pictures/names.js';
import { INK, TITLE } from '../pictures/svg.js';
import { code, type Page, type Picture, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, gamesFooter, peersName, percent } from '../words.js';
import { leaksReply } from './leaks.js';

const LABELLED_OPENINGS = 6;
const TITLE_NAME_WIDTH = 670;

const SECTIONS: Record<SectionName, { title: string; shown: number }> = {
  white: { title: 'As White', shown: 4 },
  'against e4': { title: 'Against 1. e4', shown: 2 },
  'against d4': { title: 'Against 1. d4', shown: 2 },
  'against the rest': { title: 'Against the rest', shown: 1 },
};

/** The most played code of each family carries the family's name. */
export function playedLayer(
  colour: Colour,
  codes: readonly CodeUse[],
  labels: number = LABELLED_OPENINGS,
): Layer {
  const games = sum(codes.map((use) => use.games));
  const named = new Set<string>();
  const marks = codes.map((use) => {
    const family = shortFamily(use.name);
    const label = named.has(family) || named.size >= labels ? undefined : family;
    if (label) named.add(label);
    return { node: nodeOf(use.eco, colour), share: use.games / games, label };
  });
  return { legend: 'played (bigger = more)', colour: INK.player, shape: 'disc', marks };
}

function mapPicture(model: Model, report: RepertoireReport, colour: Colour): Picture {
  const marks = report.suggested
    .filter((suggestion) => suggestion.colour === colour)
    .map(({ eco, line, branchPly }) => ({
      node: nodeOf(eco, colour),
      share: 0,
      label: numberedMove(line[branchPly]),
    }));
  const stars: Layer[] =
    marks.length > 0 ? [{ legend: 'suggested', colour: INK.accent, shape: 'star', marks }] : [];
  return mapOnDemand(model, report.player, colour, [playedLayer(colour, report[colour].codes), ...stars]);
}

/** Drawn only if it is shown, which in a terminal it seldom is. It may wait in a queue, so it holds no report. */
function mapOnDemand(model: Model, player: string, colour: Colour, layers: readonly Layer[]): Picture {
  return {
    name: `repertoire-${colour}`,
    description: `A map of all openings for ${colourName(colour)}, with those of ${player} lit`,
    get svg(): string {
      const name = drawableName(player, TITLE_NAME_WIDTH, TITLE) ?? 'This player';
      return mapSvg(model, colour, `${name} as ${colourName(colour)}`, layers);
    },
  };
}

function shiftWords({ by, margin }: Shift, step: number): string {
  return Math.abs(by) <= margin
    ? 'steady'
    : `${by > 0 ? 'up' : 'down'} ${step * Math.round(Math.abs(by) / step)}`;
}

function scaleParagraphs({
  fitness,
  fitnessInterval,
  standing,
  level,
  change,
  peerGroup,
}: RepertoireReport): RichText[] {
  const [low, high] = fitnessInterval.map(Math.round);
  const where = peerGroup.basis === 'level' ? ' on Lichess, chosen by your opening level' : '';
  const rank = standing ? `, above ${standing.percentile}% of ${peersName(standing.peers)}${where}` : '';
  const paragraphs = [
    rich`${strong(`Opening fitness ${Math.round(fitness)}`)} (${low}–${high}; 50 is average): how specialised your openings are${rank}.`,
  ];
  if (level !== null)
    paragraphs.push(
      rich`${strong(`Opening level ${round(level, -1)}`)}: the Lichess blitz rating that your first moves look like.`,
    );
  if (!change) return [...paragraphs, rich`There are too few games to compare with last month.`];
  const levelShift = change.level ? `, level ${shiftWords(change.level, 10)}` : '';
  return [
    ...paragraphs,
    rich`Since last month: fitness ${shiftWords(change.fitness, 1)}${levelShift} (${counted(change.recentGames, 'game')} against ${change.earlierGames} before).`,
  ];
}

function accuracyParagraphs({ accuracy, engine, games }: RepertoireReport): RichText[] {
  const scan = scanText(engine, accuracy?.games ?? 0, games.used);
  if (accuracy) return [accuracyText(accuracy), ...(scan ? [scan] : [])];
  if (engine === 'absent') return [];
  return [
    engine && scan
      ? scan
      : rich`Your opening accuracy will stand here once ${code('/mistakes')} has been through your games.`,
  ];
}

function lineText(results: LineResults): RichText {
  const { line, name, afterTen } = results;
  const position = afterTen ? rich`${afterTenText(afterTen)}; you score ` : '';
  return rich`• ${movesSpan(line)} ${briefName(name)}: ${position}${resultsText(results)}`;
}

function sectionParagraphs(section: Section): RichText[] {
  const { name, chosen, faced, games } = section;
  const commonest = faced
    .slice(0, 3)
    .map((each) => rich`${moveSpan(each.ply)} ${percent(each.games / games)}`);
  return [
    [],
    rich`${strong(SECTIONS[name].title)}: ${resultsText(section)}`,
    ...(commonest.length > 0
      ? [rich`You face ${joined(commonest, ', ')}.${chosen.length > 0 ? ' You choose:' : ''}`]
      : []),
    ...chosen.slice(0, SECTIONS[name].shown).map(lineText),
  ];
}

/** The summary, which is public, and then the pages that open privately. */
export function repertoirePages(report: RepertoireReport, model: Model): Page[] {
  const [shown, ...others] = COLOURS.filter((colour) => report[colour].games > 0);
  const summary = (): Reply => ({
    cards: [
      {
        title: `The openings of ${report.player}`,
        paragraphs: [
          ...scaleParagraphs(report),
          ...accuracyParagraphs(report),
          ...report.sections.flatMap(sectionParagraphs),
          [],
          rich`Next: ${code('/mistakes')} finds the moves to mend, and ${code('/suggest')} an opening to learn.`,
        ],
        picture: mapPicture(model, report, shown),
        footer: `${report.accuracy ? 'The figure after move 10 is your mean winning chance, by Stockfish. ' : ''}${gamesFooter(report.games)}`,
      },
    ],
  });
  const mapPage = (colour: Colour): Page => ({
    id: colour,
    label: `Map as ${colourName(colour)}`,
    reply: () => ({
      cards: [
        {
          title: `${report.player} as ${colourName(colour)}`,
          paragraphs: [
            rich`Each dot is an opening. Those in one circle tend to be played by the same masters.`,
          ],
          picture: mapPicture(model, report, colour),
        },
      ],
    }),
  });
  const pgn = (): Reply => ({
    text: rich`Your repertoire, with its variations. In a Lichess study, add a chapter and choose PGN.`,
    files: [
      {
        name: 'repertoire.pgn',
        text: [shown, ...others]
          .map((colour) => repertoirePgn(report.player, colour, report.variations()[colour]))
          .join(''),
      },
    ],
  });
  return [
    { id: 'summary', label: 'Summary', reply: summary },
    { id: 'leaks', label: 'Leaks and gaps', reply: () => leaksReply(report) },
    ...others.map(mapPage),
    { id: 'pgn', label: 'PGN', reply: pgn },
  ];
}
