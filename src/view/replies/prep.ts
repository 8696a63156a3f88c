import { opposite } from '../../chess/colour.js';
import { endOf, type Line, lineOf, pliesBy } from '../../chess/line.js';
import { numberedLine } from '../../chess/notation.js';
import type { ClockHabit } from '../../coach/clock/habits/index.js';
import type { Correction } from '../../coach/judge.js';
import type { EngineState } from '../../coach/player/sample.js';
import type { Danger } from '../../coach/prep/dangers.js';
import type { LikelyLine } from '../../coach/prep/likelyLines.js';
import type { Route } from '../../coach/prep/matchup.js';
import { bookOfPlan, type KeptPlan, lineThrough, type Plan } from '../../coach/prep/prep.js';
import type { Target } from '../../coach/prep/targets.js';
import { exportBook } from '../../coach/repertoire/book/exportBook.js';
import { groupBy } from '../../stats/group.js';
import { dateWords, gameSpan } from '../gameWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan } from '../lineWords.js';
import { faultWords } from '../mistakeWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, gamesFooter, percent, seconds } from '../words.js';
import { lessonButtons } from './lineButtons.js';

const ENGINE_WORDS: Record<NonNullable<EngineState>, string> = {
  working: 'Stockfish is checking what it found; this reply will be updated.',
  absent: "The bot's engine is off, so only moves in common positions are judged.",
  failed:
    "The bot's engine has stopped answering, so this may lack moves and mistakes: ask again in a few minutes.",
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

function warningText(line: Line, { played, judgement, instead }: Correction): RichText {
  const fault = judgement.verdict === 'mistake' ? 'a mistake' : 'dubious';
  return line[played.index].move === played.move
    ? rich`Your book's ${moveSpan(played)} is ${fault}; ${answerSpan(instead)} is sound.`
    : rich`Not your usual ${moveSpan(played)}, which is ${fault}.`;
}

function likelyText({ line, name, probability, times, games, warning }: LikelyLine): RichText {
  const day = games.at(0)?.day;
  const latest = day === undefined ? '' : `, last ${dateWords(day)}`;
  const evidence = times > 0 ? `${counted(times, 'game')}${latest}` : 'new to them';
  const careful = warning ? rich` ${warningText(line, warning)}` : '';
  return rich`• ${strong(percent(probability))} ${briefName(name)}: ${movesSpan(line)} (${evidence}).${careful}`;
}

/** Nothing if the caller gets there by their own moves alone. */
function routeText({ chance, detours }: Route): RichText {
  const moves = joined(detours.map(moveSpan), ' and ');
  if (chance === 1) return detours.length > 0 ? rich`; you would need ${moves}` : [];
  return rich`; ${percent(chance)} likely${detours.length > 0 ? rich`, if you play ${moves}` : ''}`;
}

function targetText({ mistake, answer, route, times, reached, gambit }: Target): RichText {
  const { line, played, reason } = mistake;
  // The engine's line proves the fault only if it starts with the move that the caller is told.
  const isProved =
    reason?.proof.some(({ index, move }) => index === answer.index && move === answer.move) &&
    reason.proof.includes(played);
  const fault = isProved ? faultWords(mistake) : faultWords({ ...mistake, reason: undefined });
  return rich`• ${movesSpan([...line, played])}${gambit ? `, the ${gambit},` : ''} ${fault}: answer ${answerSpan(answer)}. They played it in ${times} of ${counted(reached, 'game')}${routeText(route)}.`;
}

function aimParagraphs({ targets, weakLine, stall }: Plan): RichText[] {
  const after = weakLine?.afterTen;
  return [
    ...targets.map(targetText),
    ...(weakLine && after
      ? [
          rich`• After ${movesSpan(weakLine.line)} they stand worse by move 10: ${percent(after.value)} in ${counted(after.games, 'game')}${routeText(weakLine.route)}.`,
        ]
      : []),
    ...(stall && stall.line.length > 0
      ? [
          rich`• After ${movesSpan(stall.line)} they think for ${seconds(stall.seconds)}, and their peers for ${seconds(stall.peerSeconds)}.`,
        ]
      : []),
  ];
}

function dangerText({ line, chance, gambit, pitfall, answer, times }: Danger): RichText {
  const avoid = pitfall ? rich`, not ${moveSpan(pitfall)}` : '';
  return rich`• ${movesSpan(line)}${gambit ? `, the ${gambit}` : ''} (${counted(times, 'game')}, ${percent(chance)} likely): play ${answerSpan(answer)}${avoid}.`;
}

function section(title: string, paragraphs: readonly RichText[]): RichText[] {
  return paragraphs.length > 0 ? [[strong(title)], ...paragraphs] : [];
}

function expectParagraphs({ lines, change, isThin, colourGames, colour }: Plan): RichText[] {
  return [
    ...(isThin
      ? [
          rich`There ${colourGames === 1 ? 'is' : 'are'} only ${counted(colourGames, 'game')} of theirs as ${colourName(opposite(colour))}, so this rests largely on their peers' moves.`,
        ]
      : []),
    ...lines.map(likelyText),
    ...(change
      ? [
          rich`They have changed: ${moveSpan(change.now)} in ${change.recentTimes} of their last ${change.recentVisits} games there, and mostly ${moveSpan(change.before)} before.`,
        ]
      : []),
  ];
}

function buttonsFor(plan: Plan, id: string): Button[] {
  const { colour, lines, targets, dangers } = plan;
  const taught: Line[] = [
    ...lines.map(({ line }) => line),
    ...targets.map(lineThrough),
    ...dangers.map(({ line, answer }) => [...line, answer]),
  ];
  const button = (label: string, action: string): Button => ({ label, command: 'prep', state: [action, id] });
  return [
    button('Drill these lines', 'drill'),
    button('PGN', 'pgn'),
    button('Their games', 'games'),
    // Two move orders into one position need one lesson.
    ...Array.from(groupBy(taught, (line) => endOf(line).key()).values()).flatMap(([line]) => {
      const own = pliesBy(colour, line).at(-1);
      const label = own && `Show me ${numberedLine(line.slice(Math.max(0, own.index - 1), own.index + 1))}`;
      return lessonButtons(line, own).map((lesson) => ({ ...lesson, label: label ?? lesson.label }));
    }),
  ];
}

/** `id` is the kept plan's; a draft has none. */
export function prepReply(plan: Plan, id?: string): Reply {
  const { colour, opponent, games, lines, targets, dangers, clock, engine } = plan;
  const target = targets.at(0);
  const drawn = target ? [...target.mistake.line, target.mistake.played] : lines.at(0)?.line;
  return {
    isPrivate: true,
    text: engine && [ENGINE_WORDS[engine]],
    cards: [
      {
        title: `As ${colourName(colour)} against ${opponent}`,
        paragraphs: [
          ...section('What to expect, and what to play', expectParagraphs(plan)),
          ...section('Where to aim', aimParagraphs(plan)),
          ...section('What to fear', dangers.map(dangerText)),
          ...(clock ? [[CLOCK_WORDS[clock.kind]]] : []),
        ],
        picture: drawn && boardPicture(`prep-${colour}`, drawn, colour, target?.answer ?? drawn.at(-1)),
        footer: `${target ? 'The board has the first mistake to aim for. ' : ''}${opponent}: ${gamesFooter(games)}`,
      },
    ],
    buttons: id === undefined ? [] : buttonsFor(plan, id),
  };
}

export function prepPgnReply(player: string, plan: KeptPlan): Reply {
  const text = exportBook(bookOfPlan(plan), { title: `Against ${plan.opponent}`, player }).join('');
  return {
    isPrivate: true,
    text: rich`Your lines against ${plan.opponent}.`,
    files: [{ name: `prep-${plan.colour}.pgn`, text }],
  };
}

export function prepGamesReply({ colour, opponent, lines }: KeptPlan): Reply {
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
    cards: [
      {
        title: `The latest games of ${opponent} in each line`,
        paragraphs: paragraphs.length > 0 ? paragraphs : [['They have none in these lines.']],
      },
    ],
  };
}
