import { playersIn, updatePlayer, votesIn } from '../../../db/rooms.js';
import { Failure } from '../../base/problem.js';
import { lineOf } from '../../chess/line.js';
import type { CoachedPlayer } from '../../coach/player/coachedPlayer.js';
import { marksFor, solutionOf } from '../../coach/room/marking.js';
import { type Marks, type Quiz, type Room, takesVotes, tally } from '../../coach/room/room.js';
import { askingTurn, scoresOf } from '../../coach/room/scores.js';
import type { OwnResult, QuizScreen, Seat } from '../../coach/room/screen.js';
import { anybody } from '../anybody.js';
import { accountsOf } from '../member.js';
import { storedSampleSteps } from '../player/siteSample.js';
import { type Analysis, coach, judged, unlessSlow } from '../reports/analysis.js';
import { inSteps, yieldToEventLoop } from '../runtime/eventLoop.js';
import type { Services } from '../runtime/services.js';

/** Past this, the room goes on with what the engine has judged. */
const PATIENCE_MS = 10_000;
/** Enough for a level, and quick to read for a whole room. */
const RATED_GAMES = 60;

async function judgedInTime<T>(analysis: Analysis, make: (player: CoachedPlayer) => T): Promise<T> {
  const player = anybody(analysis);
  const made = await unlessSlow(analysis, PATIENCE_MS, (limited) =>
    judged(limited, player, () => make(player)),
  );
  return made ?? make(player);
}

/** For the answers so far. It also has the engine search all that their reasons need. */
export function markAnswers(services: Services, { id }: Room, { lines, at }: Quiz): Promise<Marks> {
  const [line, counts] = [lineOf(lines[at]), tally(votesIn(services.db, id), askingTurn(at))];
  const given = counts.map(({ move }) => move);
  return judgedInTime(services, (player) => {
    const marks = marksFor(player, line, given);
    solutionOf(player, line, marks, counts);
    return marks;
  });
}

/** Not when they answer, since a whole room does that at once. */
async function rateLinkedPlayers(services: Services, { id }: Room): Promise<void> {
  const { db } = services;
  for (const { userId, rating } of playersIn(db, id)) {
    const accounts = rating === undefined ? accountsOf(services, userId) : [];
    if (accounts.length === 0) continue;
    await yieldToEventLoop();
    const sample = await inSteps(storedSampleSteps(db, accounts, { maxGames: RATED_GAMES }));
    const { peerGroup } = coach(services, sample, { chosen: {} });
    if (sample.games.length > 0) updatePlayer(db, id, userId, { rating: Math.round(peerGroup.rating) });
  }
}

/** A round that is ended still shows the answer of the position on screen. */
export async function quizAfter(services: Services, room: Room, quiz: Quiz): Promise<Quiz> {
  if (!takesVotes(quiz)) return room.next === 'end' ? quiz : { ...quiz, at: quiz.at + 1 };
  const [marks] = await Promise.all([markAnswers(services, room, quiz), rateLinkedPlayers(services, room)]);
  return { ...quiz, marks: [...quiz.marks, marks] };
}

export function quizResult(services: Services, { id }: Room, quiz: Quiz): QuizScreen['result'] {
  if (takesVotes(quiz)) return undefined;
  const { lines, marks, at } = quiz;
  const votes = votesIn(services.db, id);
  return {
    solution: solutionOf(anybody(services), lineOf(lines[at]), marks[at], tally(votes, askingTurn(at))),
    scores: scoresOf(services.model(), quiz, playersIn(services.db, id), votes),
  };
}

/** In the latest position whose answer has been shown. */
export async function ownResult(services: Services, seat: Seat): Promise<OwnResult> {
  const { id, activity: quiz } = seat.room;
  const { userId } = seat.player;
  if (quiz.kind !== 'quiz' || quiz.marks.length === 0) throw new Failure({ kind: 'commandGone' });
  const at = quiz.marks.length - 1;
  const [line, votes] = [lineOf(quiz.lines[at]), votesIn(services.db, id)];
  const scores = scoresOf(services.model(), quiz, playersIn(services.db, id), votes);
  const own = tally(
    votes.filter((vote) => vote.userId === userId),
    askingTurn(at),
  );
  return {
    ...seat,
    line,
    solution: await judgedInTime(services, (player) => solutionOf(player, line, quiz.marks[at], own)),
    score: scores.filter(({ player }) => player.userId === userId)[0],
    players: scores.length,
    positions: quiz.marks.length,
  };
}
