import { COLOURS, type Colour } from '../../chess/colour.js';
import type { LineResults } from '../../coach/openings/lines.js';
import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import type { Section, SectionName } from '../../coach/openings/sections.js';
import type { Model } from '../../model/model.js';
import { rankBy } from '../../stats/group.js';
import { afterTenText } from '../accuracyWords.js';
import { briefName, joined, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { repertoirePgn } from '../pgn.js';
import { neighbourhoodPicture } from '../pictures/neighbourhood.js';
import { wholeNetworkPicture } from '../pictures/wholeNetwork.js';
import { code, type Page, type Picture, type Reply, type RichText, rich, strong } from '../reply.js';
import { firstWithin, WORD_LIMITS } from '../wordLimits.js';
import { colourName, counted, gamesFooter, percent } from '../words.js';
import { figureParagraphs, methodReply } from './figures.js';
import { leaksReply } from './leaks.js';
import { structuresReply, structuresSummary } from './structures.js';

const SECTIONS: Record<SectionName, { title: string; shown: number }> = {
  white: { title: 'As White', shown: 4 },
  'against e4': { title: 'Against 1. e4', shown: 2 },
  'against d4': { title: 'Against 1. d4', shown: 2 },
  'against the rest': { title: 'Against the rest', shown: 1 },
};

const MAP_TEXT = rich`On the map, a bigger dot is more games. Dashes lead to openings that players with yours often get too.`;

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

/** The position after move 10 says more of a line than its results do. */
function briefLineText(results: LineResults): RichText {
  const { line, name, afterTen, games } = results;
  const outcome = afterTen
    ? rich`${afterTenText(afterTen)}, ${counted(games, 'game')}`
    : resultsText(results);
  return rich`• ${movesSpan(line)} ${briefName(name)}: ${outcome}`;
}

/** From the most down. */
const BRIEF_LINE_COUNTS = [7, 6, 5, 4, 3, 2];

/** With the commonest lines, as many as there is room for. */
function briefSummary(report: RepertoireReport, picture: Picture): Reply {
  const { sections } = report;
  // Every section's first line comes before any second one.
  const ranked = rankBy(
    sections.flatMap(({ chosen }) => chosen.map((results, place) => ({ results, place }))),
    ({ results, place }) => results.games + (place === 0 ? report.games.used : 0),
  ).map(({ results }) => results);
  const linesOf = ({ name, chosen }: Section, count: number): RichText[] => {
    const shown = chosen.filter((each) => ranked.indexOf(each) < count);
    return shown.length > 0 ? [[strong(SECTIONS[name].title)], ...shown.map(briefLineText)] : [];
  };
  return firstWithin(WORD_LIMITS.repertoire, BRIEF_LINE_COUNTS, (count) => ({
    embeds: [
      {
        title: `The openings of ${report.player}`,
        paragraphs: [
          ...figureParagraphs(report, 'brief'),
          [],
          ...sections.flatMap((section) => linesOf(section, count)),
          [],
          ...structuresSummary(report),
        ],
        picture,
        footer: gamesFooter(report.games),
      },
    ],
  }));
}

/** The summary, which is public, and then the pages that open privately. */
export function repertoirePages(report: RepertoireReport, model: Model): Page[] {
  const [shown, ...others] = COLOURS.filter((colour) => report[colour].games > 0);
  const mapOf = (colour: Colour): Picture =>
    neighbourhoodPicture(report.player, colour, report.neighbourhood(colour));
  const summary = (): Reply => ({
    embeds: [
      {
        title: `The openings of ${report.player}`,
        paragraphs: [
          ...figureParagraphs(report, 'full'),
          ...report.sections.flatMap(sectionParagraphs),
          [],
          ...structuresSummary(report),
          MAP_TEXT,
          rich`Next: ${code('/mistakes')} finds the moves to fix, and ${code('/suggest')} an opening to learn.`,
        ],
        picture: mapOf(shown),
        footer: `${report.accuracy ? 'The figure after move 10 is your mean winning chance, by Stockfish. ' : ''}${gamesFooter(report.games)}`,
      },
    ],
  });
  const mapPage = (colour: Colour): Page => ({
    id: colour,
    label: `Map as ${colourName(colour)}`,
    reply: () => ({
      embeds: [
        {
          title: `${report.player} as ${colourName(colour)}`,
          paragraphs: [MAP_TEXT],
          picture: mapOf(colour),
        },
      ],
    }),
  });
  const wholeNetwork = (): Reply => ({
    text: rich`Each dot is an opening. Those in one circle tend to be played by the same ${model.map.pool === 'board' ? 'masters' : 'players'}, or start like those that are.`,
    embeds: [shown, ...others].map((colour) => ({
      title: `All openings for ${colourName(colour)}`,
      paragraphs: [],
      picture: wholeNetworkPicture(model, report.player, colour, report[colour].codes),
    })),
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
    { id: 'summary', label: 'Summary', reply: () => briefSummary(report, mapOf(shown)), details: summary },
    { id: 'leaks', label: 'Weak lines and gaps', reply: () => leaksReply(report) },
    ...(report.structures.length > 0
      ? [{ id: 'structures', label: 'Pawn structures', reply: (): Reply => structuresReply(report) }]
      : []),
    ...others.map(mapPage),
    { id: 'network', label: 'All openings', reply: wholeNetwork },
    { id: 'method', label: 'How it is measured', reply: () => methodReply(report) },
    { id: 'pgn', label: 'PGN', reply: pgn },
  ];
}
