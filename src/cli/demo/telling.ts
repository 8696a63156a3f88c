import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Analysis } from '../../app/reports/analysis.js';
import { writeAtomically } from '../../base/files.js';
import { endOf } from '../../chess/line.js';
import { paragraphHtml, previewOf, previewPage } from '../../discord/preview.js';
import { clamp } from '../../stats/describe.js';
import { boardText } from '../../view/boardText.js';
import { element, type Markup } from '../../view/pictures/svg.js';
import { plainEmbed, plainText, printable } from '../../view/plain.js';
import { code, type RichText, rich, strong } from '../../view/reply.js';
import { print } from '../output.js';
import type { Beat, Scene } from './scene.js';
import { PLAYER, story } from './story.js';

const TITLE = 'Tabiya coaches a simulated club player';
const PAGE = 'demo.html';

const OPENING: RichText = rich`${strong(`${PLAYER.name} is simulated`)}, and so is the club. A model of how people move played their blitz games, and the results and clocks are made up. The replies are the bot's own, and the peers are real Lichess players.`;
const NO_ENGINE: RichText = rich`Stockfish is not running, so only common opening moves are judged, and no fresh exercise is made.`;

const LETTERS = "On the boards below, White's pieces are capitals.";

/** In a clone, the program is not on the path. */
const PROGRAM = process.env.npm_lifecycle_event === undefined ? 'tabiya' : 'npx tabiya';
const OWN_TURN = {
  title: 'Now with your own games',
  commands: [
    [`${PROGRAM} repertoire YOUR_NAME`, 'your Lichess openings (or add --site chesscom)'],
    [`${PROGRAM} mistakes YOUR_NAME`, 'your mistakes, each with its reason'],
    [`${PROGRAM} play`, 'spar in the terminal, with no account'],
  ],
};

const COLUMNS = { least: 40, most: 100 };
const BAR = '  │ ';

function commandRows(): string[] {
  const width = 2 + Math.max(...OWN_TURN.commands.map(([command]) => command.length));
  return OWN_TURN.commands.map(([command, what]) => `${command.padEnd(width)}# ${what}`);
}

/** Broken between words, though not after a move's number. */
function wrapped(text: string, margin: string = ''): string[] {
  const width = clamp(process.stdout.columns || COLUMNS.most, COLUMNS.least, COLUMNS.most) - margin.length;
  const fitting = new RegExp(`(.{1,${width}}|\\S+)(?:$|(?<!\\d\\.) )`, 'g');
  return text
    .split('\n')
    .flatMap((row) => (row === '' ? [''] : Array.from(row.matchAll(fitting), ([, part]) => part)))
    .map((row) => (margin + row).trimEnd());
}

/** A bar sets the bot's words apart from the story's. A footer is small print, and mostly about a picture. */
function beatRows({ narration, reply: { text, embeds = [] }, position }: Beat): string[] {
  const words = [
    ...(text ? [plainText(text)] : []),
    ...embeds.map(({ title, paragraphs }) => plainEmbed({ title, paragraphs }).trimEnd()),
    ...(position ? [boardText(endOf(position.line), position.colour)] : []),
  ];
  return [...wrapped(plainText(narration)), '', ...wrapped(words.join('\n\n'), BAR), ''];
}

async function sceneHtml({ title, command, beats }: Scene, folder: string): Promise<Markup> {
  const content: Markup[] = [];
  for (const { name, narration, reply } of beats) {
    const { html, pictures } = await previewOf(reply, command);
    if (pictures.length > 0) writeAtomically(join(folder, `${name}.png`), pictures[0]);
    content.push(paragraphHtml(narration), html);
  }
  return element('section', {}, element('h2', {}, title), ...content);
}

/** In the terminal as it goes, and as a page and pictures in the folder. */
export async function tellStory(analysis: Analysis, folder: string): Promise<void> {
  const opening = analysis.evaluator.state === 'ready' ? [OPENING] : [OPENING, NO_ENGINE];
  await print([TITLE, '', ...[...opening.map(plainText), LETTERS].flatMap((text) => wrapped(text)), '']);
  const sections: Markup[] = [];
  for await (const scene of story(analysis)) {
    if (process.stderr.isTTY) process.stderr.write('\x1b[K');
    await print([
      `═══ ${sections.length + 1}. ${scene.title} (${scene.command}) ═══`,
      ...scene.beats.flatMap(beatRows),
    ]);
    sections.push(await sceneHtml(scene, folder));
  }
  const ending = element(
    'section',
    {},
    element('h2', {}, OWN_TURN.title),
    ...OWN_TURN.commands.map(([command, what]) => paragraphHtml(rich`${code(command)}: ${what}`)),
  );
  const path = join(folder, PAGE);
  writeAtomically(path, previewPage(TITLE, [...opening.map(paragraphHtml), ...sections, ending]));
  await print([
    'To see all of this as in Discord, with its pictures and buttons, open',
    `  ${printable(pathToFileURL(path).href)}`,
    'The pictures are beside it, as PNG files.',
    '',
    `═══ ${OWN_TURN.title} ═══`,
    ...commandRows(),
  ]);
}
