import { opposite } from '../../chess/colour.js';
import { endOf, lineOf, pliesBy } from '../../chess/line.js';
import { numberedLine } from '../../chess/notation.js';
import type { ClockHabit } from '../../coach/clock/habits/index.js';
import type { EngineState } from '../../coach/player/sample.js';
import type { Danger } from '../../coach/prep/dangers.js';
import type { ExpectedLine } from '../../coach/prep/expectedLines.js';
import type { Route } from '../../coach/prep/matchup.js';
import { type Preparation, type PreparedLines, preparedLines } from '../../coach/prep/prep.js';
import type { Target } from '../../coach/prep/targets.js';
import { emptyBook } from '../../coach/repertoire/book/book.js';
import { withLines } from '../../coach/repertoire/book/edit.js';
import { exportBook } from '../../coach/repertoire/book/exportBook.js';
import type { Clash } from '../../coach/repertoire/chosenMoves.js';
import type { Correction } from '../../coach/repertoire/correction.js';
import { distinctBy } from '../../stats/group.js';
import { meritMarks } from '../explain/claimMarks.js';
import { punishmentText, whichWords } from '../explain/punishment.js';
import { dateWords, gameSpan } from '../gameWords.js';
import { answerSpan, joined, moveSpan, movesSpan, nameWithGambit } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, type Reply, type RichText, rich, strong, type Verbosity } from '../reply.js';
import { colourName, counted, gamesFooter, percent, seconds } from '../words.js';
import { browseButton } from './browserButtons.js';
import { clashesText } from './clash.js';
import { lessonButtons } from './lineButtons.js';
import { planButton } from './planCard.js';
import { playButtons } from './sparringButtons.js';

const ENGINE_WORDS: Record<NonNullable<EngineState>, string> = {
  working: 'Stockfish is checking what it found; this reply will be updated.',
  absent: "The bot's engine is off, so only moves in common positions are judged.",
  failed: 'Stockfish has stopped answering, so this may lack moves and mistakes: ask again in a few minutes.',
};

const CLOCK_WORDS: Record<ClockHabit['kind'], string> = {
  slowOpening: 'They are slow in the opening, so moves that you know will win you time.',
  slowMiddlegame: 'They are slow in the middlegame.',
  rushedMiddlegame: 'They move fast in the middlegame.',
  evenPace: 'They take about as long over a hard move as over an easy one.',
  copiedPace: "They tend to follow their opponent's pace.",
  timeInHand: 'They often lose with much of their time unused.',
  timeTrouble: 'They get into time trouble more often than their opponents do.',
  snapBlunders: 'They blunder on quick moves more often than their opponents do.',
  lowClockBlunders: 'They blunder on a low clock more often than their opponents do.',
};

function warningText({ played, judgement, isInBook }: Correction): RichText {
  const fault = judgement.verdict === 'mistake' ? 'a mistake' : 'dubious';
  return rich`Not your ${isInBook ? "book's" : 'usual'} ${moveSpan(played)}, which is ${fault}.`;
}

function likelyText({ line, name, chance, games, warning }: ExpectedLine, form: Verbosity): RichText {
  const day = games.at(0)?.day;
  const latest = day === undefined ? '' : `, last ${dateWords(day)}`;
  const evidence = games.length > 0 ? `${counted(games.length, 'game')}${latest}` : 'new to them';
  const note = form === 'full' || games.length === 0 ? ` (${evidence})` : '';
  const careful = warning ? rich` ${warningText(warning)}` : '';
  return rich`• ${strong(percent(chance))} ${nameWithGambit(name)}: ${movesSpan(line)}${note}.${careful}`;
}

/** Nothing if the caller gets there by their own moves alone. */
function routeText({ chance, detours }: Route): RichText {
  const moves = joined(detours.map(moveSpan), ' and ');
  if (chance === 1) return detours.length > 0 ? rich`; you would need ${moves}` : [];
  return rich`; ${percent(chance)} likely${detours.length > 0 ? rich`, if you play ${moves}` : ''}`;
}

function targetText({ mistake, answer, merits, route, gambit }: Target): RichText {
  const { line, played, times, reached } = mistake;
  return rich`• ${movesSpan([...line, played])}${gambit ? `, the ${gambit},` : ''} ${punishmentText(mistake, answer, merits)}. They played it in ${times} of ${counted(reached, 'game')}${routeText(route)}.`;
}

function aimParagraphs({ targets, weakLine, longThink }: Preparation): RichText[] {
  const after = weakLine?.afterTen;
  return [
    ...targets.map(targetText),
    ...(weakLine && after
      ? [
          rich`• After ${movesSpan(weakLine.line)} they stand worse by move 10: ${percent(after.value)} in ${counted(after.games, 'game')}${weakLine.line.length > 1 ? routeText(weakLine.route) : ''}.`,
        ]
      : []),
    ...(longThink && longThink.line.length > 0
      ? [
          rich`• After ${movesSpan(longThink.line)} they think for ${seconds(longThink.seconds)}, and their peers for ${seconds(longThink.peerSeconds)}.`,
        ]
      : []),
  ];
}

function dangerText({ line, chance, gambit, pitfall, answer, merits, times }: Danger): RichText {
  const avoid = pitfall ? rich`, not ${moveSpan(pitfall)}` : '';
  return rich`• ${movesSpan(line)}${gambit ? `, the ${gambit}` : ''} (${counted(times, 'game')}, ${percent(chance)} likely): play ${answerSpan(answer)}${whichWords(merits)}${avoid}.`;
}

function section(title: string, paragraphs: readonly RichText[]): RichText[] {
  return paragraphs.length > 0 ? [[strong(title)], ...paragraphs] : [];
}

function fewGamesText({ colourGames, colour }: Preparation): RichText {
  const side = colourName(opposite(colour));
  if (colourGames === 0)
    return rich`There are no games of theirs as ${side}, so this rests on their peers' moves.`;
  return rich`There ${colourGames === 1 ? 'is' : 'are'} only ${counted(colourGames, 'game')} of theirs as ${side}, so this rests largely on their peers' moves.`;
}

function expectParagraphs(preparation: Preparation, form: Verbosity): RichText[] {
  const { lines, change, isThin } = preparation;
  return [
    ...(isThin ? [fewGamesText(preparation)] : []),
    ...lines.map((line) => likelyText(line, form)),
    ...(change
      ? [
          rich`They have changed: ${moveSpan(change.now)} in ${change.recentTimes} of their last ${change.recentVisits} games there, and mostly ${moveSpan(change.before)} before.`,
        ]
      : []),
  ];
}

function buttonsFor(preparation: Preparation, id: string): Button[] {
  const { colour } = preparation;
  const taught = preparedLines(preparation).lines.map(({ moves }) => lineOf(moves));
  const button = (label: string, action: string): Button => ({ label, command: 'prep', state: [action, id] });
  return [
    { ...button('Drill these lines', 'drill'), isMain: true },
    ...playButtons('Spar against them', colour, [], id),
    button('PGN', 'pgn'),
    button('Their games', 'games'),
    browseButton('Browse their moves', colour, [], id),
    ...preparation.lines
      .slice(0, 1)
      .map(({ line }) => planButton('Plan in the likeliest line', colour, line)),
    // Two move orders into one position need one lesson.
    ...distinctBy(taught, (line) => endOf(line).key()).flatMap((line) => {
      const own = pliesBy(colour, line).at(-1);
      const label = own && `Show me ${numberedLine(line.slice(Math.max(0, own.index - 1), own.index + 1))}`;
      return lessonButtons(line, own).map((lesson) => ({ ...lesson, label: label ?? lesson.label }));
    }),
  ];
}

function preparationReply(preparation: Preparation, form: Verbosity): Reply {
  const { colour, opponent, games, lines, targets, dangers, clock, engine } = preparation;
  const target = targets.at(0);
  const drawn = target ? [...target.mistake.line, target.mistake.played] : lines.at(0)?.line;
  return {
    isPrivate: true,
    text: engine && [ENGINE_WORDS[engine]],
    embeds: [
      {
        title: `As ${colourName(colour)} against ${opponent}`,
        paragraphs: [
          ...section('What to expect, and what to play', expectParagraphs(preparation, form)),
          ...section('Where to aim', aimParagraphs(preparation)),
          ...section('What to fear', dangers.map(dangerText)),
          ...(clock ? [[CLOCK_WORDS[clock.kind]]] : []),
        ],
        picture:
          drawn &&
          boardPicture(`prep-${colour}`, drawn, colour, target && meritMarks(target.answer, target.merits)),
        footer: `${target ? 'The board has the first mistake to aim for. ' : ''}${opponent}: ${gamesFooter(games)}`,
      },
    ],
  };
}

/** `id` is the kept preparation's; a draft has none. The games of each line are behind a button. */
export function prepReply(preparation: Preparation, id?: string): Reply {
  return {
    ...preparationReply(preparation, 'brief'),
    buttons: id === undefined ? [] : buttonsFor(preparation, id),
  };
}

export function fullPrepReply(preparation: Preparation): Reply {
  return preparationReply(preparation, 'full');
}

export function prepPgnReply(player: string, prepared: PreparedLines, clashes: readonly Clash[] = []): Reply {
  const book = withLines(
    emptyBook(prepared.colour),
    prepared.lines.map(({ moves }) => lineOf(moves)),
    'both',
  );
  const text = exportBook(book, { title: `Against ${prepared.opponent}`, player }).join('');
  return {
    isPrivate: true,
    text: rich`Your lines against ${prepared.opponent}.${clashes.length > 0 ? rich` ${clashesText(clashes)}` : ''}`,
    files: [{ name: `prep-${prepared.colour}.pgn`, text }],
  };
}

export function prepGamesReply({ colour, opponent, lines }: PreparedLines): Reply {
  const paragraphs = lines
    .filter(({ games }) => games.length > 0)
    .map(
      ({ moves, games }) =>
        rich`• ${movesSpan(lineOf(moves))}: ${joined(
          games.map((game) => gameSpan(game, opposite(colour), moves.length - 1)),
          ', ',
        )}`,
    );
  return {
    isPrivate: true,
    embeds: [
      {
        title: `The latest games of ${opponent} in each line`,
        paragraphs: paragraphs.length > 0 ? paragraphs : [['They have none in these lines.']],
      },
    ],
  };
}
