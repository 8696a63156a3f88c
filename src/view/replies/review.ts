import { numberedMove } from '../../chess/notation.js';
import type { Mistake } from '../../coach/repertoire/correction.js';
import type { OpeningMistake } from '../../coach/review/openingMistake.js';
import type { Moment, Review } from '../../coach/review/review.js';
import { distinctBy } from '../../stats/group.js';
import { mistakeParagraphs, mistakePicture, reasonParagraphs } from '../explain/mistakeView.js';
import { chancesWords, mistakeTitle, mistakeWords } from '../explain/why.js';
import { gameSpan } from '../gameWords.js';
import { answerSpan, joined } from '../lineWords.js';
import { gameUrl } from '../links.js';
import { MARKS_LEGEND } from '../pictures/marks.js';
import { reviewPicture } from '../pictures/review.js';
import {
  type Embed,
  link,
  type Page,
  type Reply,
  type RichText,
  rich,
  type Span,
  spoiler,
  strong,
  type Verbosity,
} from '../reply.js';
import { clockTime, colourName, counted, percent, seconds, timeControlName } from '../words.js';
import { attemptButtons, mistakeButton } from './attempt.js';
import { correctionButtons } from './lineButtons.js';
import { planButton } from './planCard.js';
import { engineParagraphs } from './timeProfile.js';

const LINKED_GAMES = 3;
const SCALES_NOTE =
  "The expected score is how such games really end. Winning chances are Stockfish's view of the board alone.";

function placeSpan(review: Review, label: string, ply: number): Span {
  const url = gameUrl(review, review.colour, Math.min(ply + 1, review.moveSeconds.length));
  return url ? link(label, url) : strong(label);
}

function momentText(review: Review, moment: Moment, form: Verbosity): RichText {
  const { ply, mover, move, before, after, seconds: spent, secondsLeft, isClock, mistake } = moment;
  const name = review.players[mover];
  const time =
    spent === null || secondsLeft === null || (form === 'brief' && !isClock)
      ? ''
      : ` in ${seconds(spent)}, leaving ${clockTime(secondsLeft)}`;
  const what =
    move === undefined
      ? `${name} lost on time`
      : `played by ${name}${time}${isClock && time ? '; the time cost more than the move' : ''}`;
  // A move that has been judged has the judge's figures, as on every other screen.
  const effect = mistake
    ? rich`It ${mistakeWords(mistake)}${form === 'full' ? `: ${chancesWords(mistake)}` : ''}. ${spoiler(numberedMove(mistake.better))} was the move.`
    : rich`${colourName(review.colour)}'s expected score went from ${percent(before)} to ${strong(percent(after))}.`;
  const label = move === undefined ? 'The end' : numberedMove(move);
  return rich`• ${placeSpan(review, label, ply)}: ${what}. ${effect}`;
}

function repeatText({ colour }: Review, { mistake, before }: OpeningMistake): RichText {
  if (before.length === 0) return [];
  const links = before.slice(0, LINKED_GAMES).map((game) => gameSpan(game, colour, mistake.line.length));
  return rich` You have played it here before, in ${counted(before.length, 'game')}: ${joined(links, ', ')}.`;
}

function openingParagraphs(review: Review, isAnalysed: boolean): RichText[] {
  const { openingMistake, engine } = review;
  if (!openingMistake)
    return isAnalysed && !engine ? [rich`You made no mistake in your first twelve moves.`] : [];
  const { mistake } = openingMistake;
  return [
    rich`${strong('Your first opening mistake')}: ${mistakeTitle(mistake)}. Play ${spoiler(numberedMove(mistake.better))}.${repeatText(review, openingMistake)}`,
  ];
}

function summaryEmbed(review: Review, form: Verbosity): Embed {
  const { players, result, timeControl, colour, opening, moments, expectedScore, engine } = review;
  const isAnalysed = expectedScore.some((score) => score !== null);
  const swings =
    moments.length > 0
      ? [
          rich`Replay these moments, as ${players[colour]} with ${colourName(colour)}:`,
          ...moments.map((moment) => momentText(review, moment, form)),
        ]
      : [rich`No single move swung this game.`];
  const outcome = { white: '1–0', black: '0–1', draw: '½–½' }[result ?? 'draw'];
  return {
    title: `${players.white} ${outcome} ${players.black}${timeControl ? `, ${timeControlName(timeControl)}` : ''}`,
    paragraphs: [
      ...openingParagraphs(review, isAnalysed),
      ...(isAnalysed
        ? swings
        : engineParagraphs(engine ?? 'absent', 'The expected score and the key moments')),
      ...(opening
        ? [
            rich`The opening was the ${opening.name}${form === 'full' ? `; its name was settled by ${numberedMove(opening.lastMove)}` : ''}.`,
          ]
        : []),
    ],
    picture: reviewPicture(review),
    footer: isAnalysed ? SCALES_NOTE : undefined,
  };
}

function mistakeEmbed(review: Review, mistake: Mistake): Embed {
  const { played, better } = mistake;
  const isOwn = played.before.colourToMove === review.colour;
  return {
    title: mistakeTitle(mistake),
    paragraphs: [
      ...(isOwn
        ? mistakeParagraphs(mistake)
        : [...reasonParagraphs(mistake), rich`Your opponent had ${answerSpan(better)}.`]),
      ...(gameUrl(review, review.colour)
        ? [[placeSpan(review, 'Open the game here', played.index - 1)]]
        : []),
    ],
    picture: mistakePicture(`review-${played.index + 1}`, mistake, review.colour),
    footer: MARKS_LEGEND,
  };
}

export function reviewReply(review: Review, form: Verbosity = 'brief'): Reply {
  return { embeds: [summaryEmbed(review, form)] };
}

/** The summary, whose better moves are covered so that they can be tried, and then a board for each mistake that it names. */
export function reviewPages(review: Review): Page[] {
  const named = [review.openingMistake, ...review.moments].flatMap((each) => each?.mistake ?? []);
  const mistakes = distinctBy(named, ({ played }) => played.index);
  const tries = mistakes.map((mistake) =>
    mistakeButton(`Try it: ${numberedMove(mistake.played)}`, 'try', mistake),
  );
  return [
    {
      id: 'summary',
      reply: () => ({
        ...reviewReply(review),
        buttons: [...tries, planButton('What was the plan?', review.colour, review.openingLine)],
      }),
      details: () => reviewReply(review, 'full'),
    },
    ...mistakes.map((mistake) => ({
      id: String(mistake.played.index),
      label: `Why not ${numberedMove(mistake.played)}?`,
      reply: (): Reply => ({
        embeds: [mistakeEmbed(review, mistake)],
        buttons: [
          ...attemptButtons(mistake),
          ...(mistake.played.before.colourToMove === review.colour ? correctionButtons(mistake) : []),
        ],
      }),
    })),
  ];
}
