import type { Colour } from '../../chess/colour.js';
import { lineOf } from '../../chess/line.js';
import type {
  BookChange,
  ChangeCause,
  Changed,
  Difference,
  Surplus,
  Undone,
} from '../../coach/repertoire/book/change.js';
import type { StudyNews } from '../../coach/repertoire/book/status.js';
import type { StudyTrouble } from '../../coach/repertoire/book/study.js';
import { joined, movesSpan } from '../lineWords.js';
import { studyUrl } from '../links.js';
import { type Button, code, link, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, duration, shortened } from '../words.js';
import { drillButton } from './drill.js';

const NAME_LENGTH = 60;
const SHOWN = { updates: 2, lines: 2 };

const TROUBLES: Record<Exclude<StudyTrouble['kind'], 'greatLoss'>, string> = {
  emptied: 'has been emptied of its moves',
  private: 'has been made private',
  deleted: 'has been deleted',
  unreachable: 'could not be checked, since Lichess did not answer',
  tooLarge: 'has grown too large for a book',
};

/** Old messages keep their buttons, so the actions never change. */
export function bookButton(
  label: string,
  action: 'show' | 'build' | 'empty' | 'export' | 'undo' | 'study' | 'take' | 'keep' | 'unfollow',
  colour: Colour,
  ...values: readonly (string | number)[]
): Button {
  return {
    label,
    command: 'book',
    state: [action, colour[0], ...(values.length > 0 ? values.map(String) : [''])],
  };
}

export function undoButtons(change: BookChange | undefined, label: string = 'Undo'): Button[] {
  return change ? [bookButton(label, 'undo', change.colour, change.id)] : [];
}

/** Under the reply to any change. */
export function onwardButtons({ colour, change }: Changed): Button[] {
  return [drillButton('Drill', 'start'), bookButton('My book', 'show', colour), ...undoButtons(change)];
}

function causeText(cause: ChangeCause): RichText {
  switch (cause.kind) {
    case 'import':
      return rich`importing ${shortened(cause.name, NAME_LENGTH)}`;
    case 'replace':
      return rich`replacing it with ${shortened(cause.name, NAME_LENGTH)}`;
    case 'add':
      return rich`adding ${code(cause.move)}`;
    case 'off':
      return rich`switching off ${code(cause.move)}`;
    case 'remove':
      return rich`removing ${code(cause.move)}`;
    case 'build':
      return ['building it from your games'];
    case 'empty':
      return ['emptying it'];
    case 'update':
      return ["its study's update"];
    case 'unfollow':
      return ['leaving its study'];
  }
}

export function changeText({ cause, madeAtMs }: BookChange, nowMs: number): RichText {
  const ageMs = nowMs - madeAtMs;
  return rich`${causeText(cause)}, ${ageMs < 60_000 ? 'just now' : `${duration(ageMs)} ago`}`;
}

function surplusText(verb: string, { moves, lines }: Surplus): RichText[] {
  const shown = joined(
    lines.slice(0, SHOWN.lines).map((each) => movesSpan(lineOf(each))),
    ' and ',
  );
  if (moves === 0) return lines.length > 0 ? [rich`${verb} ${shown}`] : [];
  return [rich`${verb} ${counted(moves, 'move')} of yours${lines.length > 0 ? rich`, from ${shown}` : ''}`];
}

function differenceText(
  { added, lost, comments }: Difference,
  [add, takeOut, change]: readonly string[],
): RichText {
  const parts = [
    ...surplusText(takeOut, lost),
    ...surplusText(add, added),
    ...(comments > 0 ? [rich`${change} ${counted(comments, 'comment')}`] : []),
  ];
  return parts.length > 0 ? joined(parts, '; ') : ['leaves your drills as they were'];
}

/** The updates that the member has not heard of, and the question about a great loss. */
export function newsParagraphs({ colour, study, updates }: StudyNews): RichText[] {
  const whose = `The study of your book for ${colourName(colour)}`;
  const told = updates
    .slice(0, SHOWN.updates)
    .reverse()
    .map(
      ({ difference }) =>
        rich`${strong(`${whose} has changed.`)} That ${differenceText(difference, ['adds', 'takes out', 'changes'])}.`,
    );
  if (study?.trouble?.kind !== 'greatLoss') return told;
  const loss = differenceText(study.trouble.difference, ['add', 'take out', 'change']);
  return [
    ...told,
    rich`${strong(`${whose} has lost a lot.`)} Following it would ${loss}. Nothing changes until you choose.`,
  ];
}

export function lossButtons({ colour, study }: StudyNews, suffix: string = ''): Button[] {
  if (study?.trouble?.kind !== 'greatLoss') return [];
  return [
    bookButton(`Keep my lines${suffix}`, 'keep', colour),
    bookButton(`Follow the study${suffix}`, 'take', colour),
  ];
}

export function studyParagraphs({ study }: StudyNews): RichText[] {
  if (!study) return [];
  const { id, chapterIds, trouble } = study;
  const part = chapterIds.length > 0 ? `${counted(chapterIds.length, 'chapter')} of ` : '';
  const followed = rich`It follows ${part}${link('a Lichess study', studyUrl(id))}`;
  if (!trouble || trouble.kind === 'greatLoss') return [rich`${followed}.`];
  return [rich`${followed}, which ${strong(TROUBLES[trouble.kind])}. Your book stays as it was.`];
}

/** Above a drill, which is where a member would otherwise first meet a changed book. */
export function withStudyNews(reply: Reply, news: readonly StudyNews[]): Reply {
  const told = news.filter((each) => newsParagraphs(each).length > 0);
  if (told.length === 0) return reply;
  const buttons = told.flatMap((each) => {
    const suffix = told.length > 1 ? ` (${colourName(each.colour)})` : '';
    return [...undoButtons(each.updates.at(0), `Undo the update${suffix}`), ...lossButtons(each, suffix)];
  });
  return {
    ...reply,
    text: joined([...told.flatMap(newsParagraphs), ...(reply.text ? [reply.text] : [])], ' '),
    buttons: [...(reply.buttons ?? []), ...buttons],
  };
}

export function undoReply({ changes, isUndone, positions, lastChange }: Undone, nowMs: number): Reply {
  const [latest] = changes;
  const { colour, id } = changes[changes.length - 1];
  const name = colourName(colour);
  const listed = changes.map((change) => rich`• ${changeText(change, nowMs)}`);
  if (!isUndone)
    return {
      isPrivate: true,
      embeds: [
        {
          title: `Your book for ${name} has changed since`,
          paragraphs: [
            rich`Going back that far takes back all of these. Nothing has been undone yet.`,
            ...listed,
          ],
        },
      ],
      buttons: [
        bookButton(`Undo all ${changes.length}`, 'undo', colour, id, latest.id),
        bookButton('My book', 'show', colour),
      ],
    };
  const before = lastChange ? rich` The change before that was ${changeText(lastChange, nowMs)}.` : '';
  const causes = joined(
    changes.map(({ cause }) => causeText(cause)),
    '; ',
  );
  return {
    isPrivate: true,
    text: rich`Undone: ${causes}. Your book for ${name} has ${counted(positions, 'position')}.${before}`,
    buttons: [...onwardButtons({ colour }), ...undoButtons(lastChange, 'Undo that too')],
  };
}

export function unfollowedReply(changed: Changed): Reply {
  return {
    isPrivate: true,
    text: rich`Your book for ${colourName(changed.colour)} follows no study, and keeps all of its lines.`,
    buttons: onwardButtons(changed),
  };
}
