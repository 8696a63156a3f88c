import { type Line, openingNameOf, type Ply } from '../../chess/line.js';
import { numberedMove } from '../../chess/notation.js';
import type { MarkedVote, QuizSolution } from '../../coach/room/marking.js';
import { type RoomPlayer, VOTING_MS } from '../../coach/room/room.js';
import { LEVELS, type QuizScore } from '../../coach/room/scores.js';
import type { OwnResult, QuizScreen, Seat } from '../../coach/room/screen.js';
import { sum } from '../../stats/describe.js';
import { meritMarks, refutationMarks } from '../explain/claimMarks.js';
import { meritsText, whyOf } from '../explain/why.js';
import { strongSentence } from '../judgementWords.js';
import { answerSpan, briefName, joined, moveSpan, movesSpan } from '../lineWords.js';
import { boardPicture } from '../pictures/board.js';
import { type Button, type Reply, type RichText, rich, type Span, strong } from '../reply.js';
import { colourName, counted, duration } from '../words.js';
import { moveMenus } from './moveMenus.js';
import { roomButton } from './roomButtons.js';

const LISTED = { moves: 4, scores: 5 };
const BAR_LENGTH = 8;
const VERDICT_WORDS: Record<MarkedVote['verdict'], string> = {
  answer: ' ✓',
  sound: ' ✓ also good',
  wrong: '',
  unjudged: ' (not judged)',
};
const LEVEL_NAMES: Record<keyof typeof LEVELS, string> = {
  beginner: 'a beginner',
  club: 'a club player',
  strong: 'a strong player',
};

function heading({ quiz: { title, at, lines } }: QuizScreen): Span {
  return strong(`${title}: ${at + 1} of ${lines.length}`);
}

/** Only this changes as answers come in, and it shows none of them. */
function progressText({ room, counts, isOpen }: QuizScreen): RichText {
  const answers = counted(sum(counts.map(({ votes }) => votes)), 'answer');
  if (!isOpen) return rich`Checking ${answers}.`;
  return counts.length > 0
    ? rich`${answers} so far. Time is up ${{ kind: 'time', atMs: room.dueAtMs }}.`
    : rich`Anybody may answer, in secret. The first answer starts a clock of ${duration(VOTING_MS.quiz)}.`;
}

function questionReply(screen: QuizScreen): Reply {
  const { room, line } = screen;
  const { before } = line[line.length - 1];
  const asked = line.slice(0, -1);
  const opening = briefName(openingNameOf(asked));
  return {
    text: rich`${heading(screen)}. ${progressText(screen)}`,
    embeds: [
      {
        title: `${colourName(before.colourToMove)} to move${opening ? `: ${opening}` : ''}`,
        paragraphs: [...(asked.length > 0 ? [[movesSpan(asked)]] : []), rich`What would you play?`],
        picture: boardPicture('round', asked, before.colourToMove),
        footer: 'A good move scores more, the fewer players of your level find one.',
      },
    ],
    menus: moveMenus(before, roomButton('', 'answer', room)),
    buttons: [
      roomButton('Type a move', 'typeAnswer', room),
      roomButton('Show the answer', 'step', room),
      roomButton('End', 'end', room),
    ],
  };
}

export function answerText(answer: Ply, { merits, strong: ofStrong }: QuizSolution): RichText {
  const reason = merits.length > 0 ? meritsText(merits) : 'is the move';
  return rich`${answerSpan(answer)} ${reason}.${strongSentence(ofStrong)}`;
}

function voteParagraphs(votes: readonly MarkedVote[]): RichText[] {
  const total = (some: readonly MarkedVote[]): number => sum(some.map((each) => each.votes));
  if (votes.length === 0) return [rich`Nobody answered.`];
  const right = votes.filter(({ verdict }) => verdict === 'answer' || verdict === 'sound');
  const listed = votes.filter(({ verdict }, i) => i < LISTED.moves || verdict === 'answer');
  const others = total(votes) - total(listed);
  return [
    [strong(`${total(right)} of ${total(votes)} found a good move`)],
    ...listed.map(({ ply, votes: count, verdict }) => {
      const bar = '█'.repeat(Math.ceil((BAR_LENGTH * count) / total(votes)));
      return rich`${moveSpan(ply)} ${bar} ${count}${VERDICT_WORDS[verdict]}`;
    }),
    ...(others > 0 ? [rich`Other moves: ${others}`] : []),
  ];
}

function nameSpan({ userId, number, isNamed }: RoomPlayer): Span {
  return isNamed ? { kind: 'user', id: userId } : `Player ${number}`;
}

function scoreParagraphs(scores: readonly QuizScore[], isOver: boolean): RichText[] {
  const scored = scores.filter(({ points }) => points > 0);
  if (scored.length === 0) return isOver ? [[], rich`The round is over.`] : [];
  const winners = scored.filter(({ place }) => place === 1);
  const outcome =
    winners.length > 1
      ? rich`${winners.length} players share the win.`
      : rich`${nameSpan(winners[0].player)} wins.`;
  const rest = scored.length - LISTED.scores;
  return [
    [],
    isOver ? rich`${strong('The round is over.')} ${outcome}` : [strong('Scores')],
    ...scored
      .slice(0, LISTED.scores)
      .map(({ place, player, points }) => rich`${place}) ${nameSpan(player)}: ${points}`),
    ...(rest > 0 ? [rich`And ${rest} more with points.`] : []),
  ];
}

export function quizReply(screen: QuizScreen): Reply {
  const { room, line, result } = screen;
  if (!result) return questionReply(screen);
  const { solution, scores } = result;
  const answer = line[line.length - 1];
  const own = roomButton('How did I do?', 'result', room);
  return {
    text: [heading(screen)],
    embeds: [
      {
        title: `The answer: ${numberedMove(answer)}`,
        paragraphs: [
          answerText(answer, solution),
          ...(solution.mistake ? [whyOf(solution.mistake).reason] : []),
          [],
          ...voteParagraphs(solution.votes),
          ...scoreParagraphs(scores, room.isOver),
        ],
        picture: boardPicture('round', line, answer.before.colourToMove, meritMarks(answer, solution.merits)),
      },
    ],
    buttons: room.isOver
      ? [own]
      : [{ ...roomButton('Next', 'step', room), isMain: true }, own, roomButton('End', 'end', room)],
  };
}

function levelOf({ rating = LEVELS.club }: RoomPlayer): keyof typeof LEVELS | undefined {
  return (['beginner', 'club', 'strong'] as const).find((level) => LEVELS[level] === rating);
}

function seatText({ player, isLinked }: Seat): RichText {
  const level = isLinked ? undefined : levelOf(player);
  const name = player.isNamed
    ? 'Your name is in the scores'
    : `In the scores you are Player ${player.number}`;
  return rich`${name}${level ? `, and you count as ${LEVEL_NAMES[level]}` : ''}.`;
}

function seatButtons({ room, player, isLinked }: Seat): Button[] {
  const levels = (['beginner', 'club', 'strong'] as const).filter((level) => level !== levelOf(player));
  return [
    player.isNamed
      ? roomButton('Hide my name', 'naming', room, 'hide')
      : { ...roomButton('Show my name', 'naming', room, 'show'), isMain: true },
    ...(isLinked || room.isOver
      ? []
      : levels.map((level) => roomButton(`I am ${LEVEL_NAMES[level]}`, 'level', room, level))),
  ].map((button) => ({ ...button, isInPlace: true }));
}

export function seatReply(seat: Seat, lead: RichText = []): Reply {
  return {
    isPrivate: true,
    text: joined(
      [lead, seatText(seat)].filter(({ length }) => length > 0),
      ' ',
    ),
    buttons: seatButtons(seat),
  };
}

export function answeredReply(seat: Seat, ply: Ply): Reply {
  return seatReply(seat, rich`Your answer is ${answerSpan(ply)}, unless you choose another.`);
}

function ownVerdictText(line: Line, { votes: [vote] }: QuizSolution): RichText {
  if (!vote) return rich`You gave no answer to this one.`;
  const words = {
    answer: 'is right',
    sound: `is good too, and scores as ${numberedMove(line[line.length - 1])} does`,
    wrong: 'is not good enough',
    unjudged: 'has no points, since Stockfish could not judge it in time',
  };
  return rich`${answerSpan(vote.ply)} ${words[vote.verdict]}.`;
}

export function ownResultReply(result: OwnResult): Reply {
  const { line, solution, score, players, positions } = result;
  const { mistake } = solution;
  const standing = `You have found ${score.found} of ${positions}, for ${counted(score.points, 'point')} and place ${score.place} of ${players}.`;
  const reply = seatReply(result, mistake ? [standing] : rich`${ownVerdictText(line, solution)} ${standing}`);
  if (!mistake) return reply;
  const { played } = mistake;
  const picture = boardPicture(
    'round',
    [...line.slice(0, -1), played],
    played.before.colourToMove,
    refutationMarks(mistake),
  );
  const title = `Your answer: ${numberedMove(played)}`;
  return { ...reply, embeds: [{ title, paragraphs: [whyOf(mistake).reason], picture }] };
}
