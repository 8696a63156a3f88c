import { moverAt, opposite } from '../../chess/colour.js';
import { hasLegalMove } from '../../chess/legalMoves.js';
import type { Line, Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import { openingAt } from '../../chess/openingNames.js';
import { pathOf, wholeLine } from '../../chess/path.js';
import type { BrowserView } from '../../coach/explorer/browser.js';
import { namedOpening } from '../../coach/explorer/lookup.js';
import { type Place, placeOf } from '../../coach/explorer/place.js';
import { hasPlans } from '../../coach/plans/planCard.js';
import type { BookChange } from '../../coach/repertoire/book/change.js';
import type { Clash } from '../../coach/repertoire/chosenMoves.js';
import type { NamedLine } from '../../model/openings/theory.js';
import { browserFooter, pathParagraphs, recordParagraphs, rowParagraphs, turnText } from '../browserWords.js';
import { meritMarks } from '../explain/claimMarks.js';
import { noteText } from '../guideWords.js';
import { briefName } from '../lineWords.js';
import { analysisUrl, positionUrl } from '../links.js';
import { boardPicture } from '../pictures/board.js';
import { asRow, type Button, link, type Reply, rich, withMain } from '../reply.js';
import { colourName, counted } from '../words.js';
import { undoButtons } from './bookHistory.js';
import { fitsWhole, placeButton } from './browserButtons.js';
import { clashReply } from './clash.js';
import { courseButtons } from './course.js';
import { lineButtons } from './lineButtons.js';
import { otherMeaningText } from './opening.js';
import { playButtons } from './sparringButtons.js';

/** What has led to this screen, where that was not a step. */
interface Occasion {
  /** Another opening that the typed name may have meant. */
  readonly other?: NamedLine;
  readonly change?: BookChange;
}

function withPlies(place: Place, plies: readonly Ply[]): Place {
  return { ...place, path: { ...place.path, plies } };
}

function titleOf({ place, board, opening }: BrowserView): string {
  if (opening) return `${openingAt(board) ? '' : 'A line of the '}${opening.name} (${opening.eco})`;
  return wholeLine(place.path)?.length === 0 ? 'The starting position' : 'A position with no name';
}

function walkingButtons({ place, board }: BrowserView): Button[] {
  const { path, colour, prepKey } = place;
  return [
    ...(path.plies.length > 0
      ? [placeButton('Back', 'back', withPlies(place, path.plies.slice(0, -1)))]
      : []),
    ...(wholeLine(path)?.length === 0 ? [] : [placeButton('Start', 'start', { ...place, path: pathOf([]) })]),
    ...(hasLegalMove(board) ? [placeButton('Type a move', 'type', place)] : []),
    // A preparation is for one colour.
    ...(prepKey
      ? []
      : [placeButton(`As ${colourName(opposite(colour))}`, 'go', { ...place, colour: opposite(colour) })]),
  ];
}

function lineActionButtons({ place, canBeAdded, viewer, last }: BrowserView): Button[] {
  if (!last || !fitsWhole(place.path)) return [];
  return [
    ...(canBeAdded ? [placeButton('Add to my book', 'add', place)] : []),
    ...(viewer?.hasLastMove
      ? [placeButton(`Remove ${numberedMove(last.ply)} from my book`, 'remove', place)]
      : []),
    placeButton('Figures', 'figures', place),
  ];
}

/** A course for the viewer's side, and a lesson for either. */
function studyButtons({ colour }: Place, line: Line): Button[] {
  if (line.length === 0) return [];
  const isLastMover = moverAt(line.length - 1) === colour;
  const other = opposite(colour);
  const subject = { colour, line, branchPly: lessonStart(line, isLastMover) };
  return [
    ...courseButtons(subject),
    ...lineButtons('Show me', 'lesson', subject),
    ...lineButtons(`Show me ${colourName(other)}'s side`, 'lesson', {
      colour: other,
      line,
      branchPly: line.length - (isLastMover ? 0 : 1),
    }),
  ];
}

/** The viewer's last move, or after White's first move, their reply. */
function lessonStart({ length }: Line, isLastMover: boolean): number {
  if (isLastMover) return length - 1;
  return length > 1 ? length - 2 : length;
}

export function browserReply(view: BrowserView, { other, change }: Occasion = {}): Reply {
  const { place, board, note, last, rows, unlisted, viewer } = view;
  const { path, colour } = place;
  const line = wholeLine(path);
  const marks = last?.merits.length ? meritMarks(last.ply, last.merits) : [];
  return {
    isPrivate: viewer !== undefined,
    text: other && otherMeaningText(other),
    embeds: [
      {
        title: titleOf(view),
        paragraphs: [
          ...pathParagraphs(view),
          ...(note ? [noteText(note)] : []),
          ...recordParagraphs(view),
          [],
          turnText(view),
          ...rows.flatMap((row) => rowParagraphs(view, row)),
          ...(unlisted > 0 ? [rich`And ${counted(unlisted, 'rarer move')}, which you can type.`] : []),
          [link('Open on Lichess', line?.length ? analysisUrl(line, colour) : positionUrl(board, colour))],
        ],
        picture: boardPicture('opening', path.plies, colour, marks, board),
        footer: browserFooter(view),
      },
    ],
    buttons: [
      rows.map(({ ply }) => placeButton(ply.san, 'go', withPlies(place, [...path.plies, ply]))),
      walkingButtons(view),
      [
        ...undoButtons(change),
        ...lineActionButtons(view),
        ...(other
          ? [placeButton(`Open ${briefName(other.name)}`, 'start', placeOf(namedOpening(other.moves)))]
          : []),
      ],
      withMain([
        ...studyButtons(place, line ?? []),
        ...(hasLegalMove(board) ? playButtons('Play from here', colour, path, place.prepKey) : []),
        ...(hasPlans(board) ? [placeButton('Plans', 'plan', place)] : []),
      ]),
    ].flatMap(asRow),
  };
}

/** Every answer leads back to the board. */
export function browserClashReply(place: Place, clashes: readonly Clash[]): Reply {
  const canKeepBoth = clashes.every(({ source }) => source === 'book');
  const buttons = [
    placeButton('Take the new move', 'replace', place),
    ...(canKeepBoth ? [placeButton('Keep both', 'keepBoth', place)] : []),
    placeButton('Keep mine', 'go', place),
  ];
  return { ...clashReply(clashes, buttons), buttons };
}
