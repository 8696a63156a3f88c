import { coach, judged } from '../../src/app/reports/analysis.js';
import { MISTAKES, REPERTOIRE, runReport } from '../../src/app/reports/reports.js';
import { screenOf } from '../../src/app/sparring/turn.js';
import { lineOf } from '../../src/chess/line.js';
import { USUAL_WINDOW } from '../../src/coach/player/window.js';
import { newGame } from '../../src/coach/sparring/game.js';
import { mark, questionOn } from '../../src/coach/training/question.js';
import { chooseTasks } from '../../src/coach/training/week/plan.js';
import { taskProgress } from '../../src/coach/training/week/progress.js';
import { firstPage, pageWithId } from '../../src/discord/pages.js';
import { drillReply } from '../../src/view/replies/drill.js';
import { mistakesPages } from '../../src/view/replies/mistakes.js';
import { repertoirePages } from '../../src/view/replies/repertoire.js';
import { sparringReply } from '../../src/view/replies/sparring.js';
import { weekReply } from '../../src/view/replies/week.js';

const LIMITS = { week: 90, finding: 80, repertoire: 150, drill: 50, play: 60 };
const WAIT_MS = 3 * 86_400_000;

export function shownWords({ text = [], embeds = [] }) {
  const parts = embeds.flatMap(({ title, paragraphs, footer }) => [[title], ...paragraphs, [footer ?? '']]);
  return [text, ...parts].map((spans) => spans.map((span) => span.text ?? span).join('')).join('\n');
}

/** Moves aside. It shares no code with the count by which replies are cut. */
export function countWords(words) {
  const isMove = (token) =>
    /^(\d+\.$|\d+…|…)|^(O-O|[KQRBN][a-h1-8]?x?[a-h][1-8]|[a-h]x[a-h][1-8])/.test(token);
  return words
    .split(/\s+/)
    .map((token) => token.replace(/^\(/, ''))
    .filter(
      (token, i, all) => /[\p{L}\d]/u.test(token) && !isMove(token) && !/^\d+\.$/.test(all[i - 1] ?? ''),
    ).length;
}

/** Before anything is done, and once the player's games count as played since. */
async function weeks(analysis, player, findings) {
  const training = { findings, due: 15, lastTasks: [], nowMs: 1, foundAtMs: () => 0 };
  const tasks = await judged(analysis, player, () => chooseTasks(player, training));
  return [[], player.sample.games].map((games) => {
    const activity = {
      games,
      scans: player.scansWithLines,
      practisedDays: 0,
      mended: [],
      foundAtMs: () => 0,
      answerTo: ({ moves }) => player.repertoire.plyAfter(lineOf(moves))?.move,
    };
    const progress = tasks.map((task) => taskProgress(task, activity));
    return weekReply({
      plan: { recap: progress },
      homework: [],
      moreHomework: [],
      tasks: progress,
      due: 15,
      months: [],
      lastGame: player.sample.games[0],
    });
  });
}

/** A question, and the wrong and the right answer: within a round, at its end, and before the line's next question. */
async function drillSteps(analysis, player, { line, played, better }) {
  const markings = await judged(analysis, player, () =>
    [played, better].map(({ move }) => mark(player, line, move)),
  );
  const [wrong, right] = markings.map((marking) => ({ line, marking, waitMs: WAIT_MS }));
  const question = questionOn(player, { id: 1, answers: 1, line, move: better.move, source: 'leak' }, 12);
  const rounds = [undefined, { asked: 15, missed: ['4. c3', '2…Nc6'], pending: [] }];
  return [
    { kind: 'question', ...question },
    { kind: 'nextInLine', ...question, marked: right, reply: played },
    ...[wrong, right].flatMap((marked) =>
      rounds.map((endedRound) => ({ kind: 'pause', marked, due: 12, endedRound })),
    ),
  ].map(drillReply);
}

/** The turn before the mistake, and the mistake at the first try and the second. */
async function sparringTurns(analysis, player, { line, played }) {
  const start = newGame(player, { colour: played.before.colourToMove, line, seed: 1 });
  const game = { ...start, fromPly: 0, stage: 'mistake', moves: [...start.moves, played.move] };
  const replies = [];
  for (const each of [{ ...start, fromPly: 0 }, game, { ...game, takenBack: [played] }])
    replies.push(
      sparringReply({
        id: 1,
        version: 1,
        screen: await screenOf({ analysis, player, withGames: () => player }, each),
      }),
    );
  return replies;
}

/** A player's screens that have a limit of words, by kind. */
export async function shortScreens(analysis, sample) {
  let findings = [];
  const store = {
    get: () => undefined,
    put: (_, list) => {
      findings = list.findings;
    },
  };
  const mistakes = await runReport(MISTAKES, analysis, sample, USUAL_WINDOW, { onWork: () => {}, store });
  const repertoire = await runReport(REPERTOIRE, analysis, sample, USUAL_WINDOW, { onWork: () => {} });
  const player = coach(analysis, sample);
  const pages = mistakesPages(mistakes);
  const screens = {
    week: await weeks(analysis, player, findings),
    finding: pages.slice(0, -1).map(({ id }) => pageWithId(pages, id, { command: 'mistakes', state: [] })),
    repertoire: [
      firstPage(repertoirePages(repertoire, analysis.model()), { command: 'repertoire', state: [] }),
    ],
    drill: [],
    play: [],
  };
  for (const mistake of mistakes.findings.flatMap((each) => each.mistakes)) {
    screens.drill.push(...(await drillSteps(analysis, player, mistake)));
    screens.play.push(...(await sparringTurns(analysis, player, mistake)));
  }
  return { screens, findings };
}

/** The words of each screen that is over its limit. */
export function tooLong(screens) {
  return Object.entries(screens).flatMap(([kind, replies]) =>
    replies.map(shownWords).filter((words) => countWords(words) > LIMITS[kind]),
  );
}
