import { moverAt } from '../../chess/colour.js';
import { makeFen } from '../../chess/fen.js';
import { endOf, type Line, lineOf, nextPly, pliesFrom } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import {
  type ClubWeek,
  type Highlights,
  MIN_PRACTISED_DAYS,
  type PuzzleAnswer,
} from '../../coach/club/leaderboard/highlights.js';
import type { Leaderboard } from '../../coach/club/leaderboard/ranking.js';
import type { Puzzle } from '../../coach/club/summary/puzzle.js';
import { plainSan } from '../../coach/findings/finding.js';
import type { GoalProgress } from '../../coach/training/goal.js';
import { asOptions } from '../../coach/training/question.js';
import type { Speed } from '../../games/timeControl.js';
import { moveSpan, movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Mark, moveMark } from '../pictures/marks.js';
import { type Button, type Embed, type Picture, type Reply, type RichText, rich, strong } from '../reply.js';
import { colourName, counted, namesWords, percent } from '../words.js';
import { goalsEmbed } from './goal.js';
import { JOIN_BUTTON, leaderboardButton, leaderboardReply, namingButton } from './leaderboard.js';

const LISTED_NAMES = 12;

/** Its id holds the week, by which the post can be found again. */
export function ownPlaceButton(week: number): Button {
  return leaderboardButton('My place', 'own', String(week));
}

function highlightsEmbeds({ cleanest, mended, practised, solved }: Highlights): Embed[] {
  const named = (heading: string, names: readonly string[]): RichText[] =>
    names.length > 0 ? [rich`${strong(heading)}: ${namesWords(names, LISTED_NAMES)}.`] : [];
  const clean = cleanest.map(
    ({ name, saved, games }) =>
      `${name} (${percent(saved)} cleaner than usual, in ${counted(games, 'game')})`,
  );
  const paragraphs = [
    ...named('Cleanest openings', clean),
    ...named('Fixed a mistake in their games', mended),
    ...named(`Practised on ${MIN_PRACTISED_DAYS} days or more`, practised),
    // After an outage, the last post may be weeks old.
    ...named("Solved the last post's position", solved),
  ];
  const footer =
    clean.length > 0
      ? 'Cleanest: the winning chances given up on moves 1–12, against their own earlier games.'
      : undefined;
  return paragraphs.length > 0 ? [{ title: 'This week', paragraphs, footer }] : [];
}

/** Without the moves, by which the game and its player could be looked up. */
function puzzlePicture(line: Line, marks: readonly Mark[] = []): Picture {
  const board = endOf(line);
  return {
    ...boardPicture('position', line, board.colourToMove, marks),
    description: `The position ${makeFen(board)}`,
  };
}

function puzzleEmbed({ puzzle, name }: NonNullable<ClubWeek['puzzle']>): Embed {
  const line = lineOf(puzzle.moves);
  return {
    title: `Position of the week: ${colourName(moverAt(line.length))} to move`,
    paragraphs: [
      rich`${name ? strong(name) : 'One of us'} found the best move here. Can you? Only you see your answer.`,
    ],
    picture: puzzlePicture(line),
  };
}

/** Without the marks of check and mate, which would give it away. */
function puzzleButtons({ moves, solution, others }: Puzzle, week: number): Button[] {
  return asOptions(lineOf(moves), [solution[0], ...others]).map((ply) =>
    leaderboardButton(plainSan(ply), 'puzzle', String(week), String(ply.move)),
  );
}

interface WeeklyPost extends ClubWeek {
  readonly week: number;
  readonly leaderboard: Leaderboard;
  readonly speed: Speed | undefined;
  readonly goals: readonly { name: string; progress: GoalProgress }[];
}

export function weeklyPostReply({ week, leaderboard, speed, goals, highlights, puzzle }: WeeklyPost): Reply {
  const { embeds = [], buttons = [] } = leaderboardReply(leaderboard, {
    title: "This week's opening fitness",
    speed,
    page: 0,
  });
  return {
    embeds: [
      ...embeds,
      ...highlightsEmbeds(highlights),
      ...(goals.length > 0 ? [goalsEmbed(goals)] : []),
      ...(puzzle ? [puzzleEmbed(puzzle)] : []),
    ],
    buttons: [
      ...(puzzle ? puzzleButtons(puzzle.puzzle, week) : []),
      ownPlaceButton(week),
      ...buttons,
      JOIN_BUTTON,
    ],
  };
}

export function puzzleAnswerReply({ puzzle, given, isCounted, isOwn, name }: PuzzleAnswer): Reply {
  const line = lineOf(puzzle.moves);
  const solution = pliesFrom(endOf(line), line.length, puzzle.solution);
  const [answer] = solution;
  const isRight = given === answer.move;
  const verdict = isRight ? '' : rich`${moveSpan(nextPly(line, given))} is clearly weaker. `;
  return {
    isPrivate: true,
    embeds: [
      {
        title: `${isRight ? 'Right' : 'The move was'}: ${numberedMove(answer)}`,
        paragraphs: [
          rich`${verdict}Stockfish's line: ${movesSpan(solution)}.`,
          ...(isRight && isCounted ? [rich`The next post says that you solved it.`] : []),
          ...(isOwn ? [rich`This is from your own game${name ? '' : ', and nobody else is told so'}.`] : []),
          ...(name && !isOwn ? [rich`${strong(name)} found it in a game.`] : []),
        ],
        picture: puzzlePicture(line, [moveMark(answer, 'good')]),
      },
    ],
    buttons: isOwn ? [namingButton(name !== undefined)] : [],
  };
}
