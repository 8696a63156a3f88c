import { COLOURS, type Colour } from '../../chess/colour.js';
import type { LineResults } from '../../coach/openings/lines.js';
import type { RepertoireReport } from '../../coach/openings/repertoireReport.js';
import type { Section, SectionName } from '../../coach/openings/sections.js';
import type { Model } from '../../model/model.js';
import { afterTenText } from '../accuracyWords.js';
import { briefName, joined, moveSpan, movesSpan, resultsText } from '../lineWords.js';
import { repertoirePgn } from '../pgn.js';
import { neighbourhoodPicture } from '../pictures/neighbourhood.js';
import { wholeNetworkPicture } from '../pictures/wholeNetwork.js';
import { code, type Page, type Picture, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, gamesFooter, percent } from '../words.js';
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
          ...figureParagraphs(report),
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
    { id: 'summary', label: 'Summary', reply: summary },
    { id: 'leaks', label: 'Leaks and gaps', reply: () => leaksReply(report) },
    ...(report.structures.length > 0
      ? [{ id: 'structures', label: 'Pawn structures', reply: (): Reply => structuresReply(report) }]
      : []),
    ...others.map(mapPage),
    { id: 'network', label: 'All openings', reply: wholeNetwork },
    { id: 'method', label: 'How it is measured', reply: () => methodReply(report) },
    { id: 'pgn', label: 'PGN', reply: pgn },
  ];
}
