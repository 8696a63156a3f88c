import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { type SimulatedPlayer, simulateGames, withSimulatedEvals } from '../app/model/simulate.js';
import {
  type Analysis,
  CONFIRMING_MS,
  coach,
  engineState,
  judged,
  scanOpenings,
} from '../app/reports/analysis.js';
import { openEvaluator } from '../app/runtime/engine.js';
import { loadSettings } from '../app/runtime/settings.js';
import { lessonFor } from '../app/training/assignments.js';
import { atOnce } from '../base/steps.js';
import { timeProfile } from '../coach/clock/timeProfile.js';
import { formOf } from '../coach/club/leaderboard/form.js';
import { leaderboardOf } from '../coach/club/leaderboard/ranking.js';
import { resolveOpening } from '../coach/explorer/lookup.js';
import { openingReport } from '../coach/explorer/opening.js';
import { findingSteps, mistakesReport, type Wanted } from '../coach/findings/findings.js';
import { repertoireReport } from '../coach/openings/repertoireReport.js';
import { coachedPlayer } from '../coach/player/coachedPlayer.js';
import { type Sample, sampleOf } from '../coach/player/sample.js';
import { DEFAULT_WINDOW, USUAL_WINDOW } from '../coach/player/window.js';
import { compare } from '../coach/prep/compare.js';
import { predictorFor } from '../coach/prep/prediction.js';
import { reviewOf } from '../coach/review/review.js';
import { suggestReport } from '../coach/suggest/suggest.js';
import { chooseTasks } from '../coach/training/week/plan.js';
import { taskProgress, type WeekActivity } from '../coach/training/week/progress.js';
import { subjectOfTask } from '../coach/training/week/tasks.js';
import { storeInMemory } from '../engine/store.js';
import { compareReply } from '../view/replies/compare.js';
import { leaderboardReply } from '../view/replies/leaderboard.js';
import { lessonReply } from '../view/replies/lesson.js';
import { mistakesPages } from '../view/replies/mistakes.js';
import { openingReply } from '../view/replies/opening.js';
import { repertoirePages } from '../view/replies/repertoire.js';
import { reviewReply } from '../view/replies/review.js';
import { suggestPages } from '../view/replies/suggest.js';
import { timeProfilePages } from '../view/replies/timeProfile.js';
import { weekDetailsReply } from '../view/replies/week.js';
import { inFull, type Page, type Reply } from '../view/reply.js';
import { chosenModel } from './options.js';
import { deliver, print, showScan, TERMINAL_LOG } from './output.js';

const CLUB: readonly SimulatedPlayer[] = [
  { name: 'Simulated_1500', rating: 1500, openingPace: 2 },
  { name: 'Simulated_1100', rating: 1100 },
  { name: 'Simulated_1800', rating: 1800 },
  { name: 'Simulated_2200', rating: 2200 },
];

/** Fewer games and findings than `/mistakes` has, so that the demo takes seconds. */
const SCANNED_GAMES = 60;
const WANTED: Wanted = { position: 2, missedMove: 1, gambit: 1 };

const NOTHING_DONE: WeekActivity = {
  games: [],
  scans: () => [],
  practisedDays: 0,
  foundAtMs: () => 0,
  answerTo: () => undefined,
  mended: [],
};

/** The replies that need the engine, by the name of their screen. */
async function coaching(analysis: Analysis, whole: Sample): Promise<Record<string, Reply[]>> {
  const isScanning = analysis.evaluator.state === 'ready';
  const sample = isScanning ? { ...whole, games: whole.games.slice(0, SCANNED_GAMES) } : whole;
  const player = coach(analysis, sample);
  await scanOpenings(analysis, player, sample.games, showScan);
  const list = await judged(analysis, player, () => atOnce(findingSteps(player, WANTED)), {
    budgetMs: CONFIRMING_MS,
  });
  const mistakes = await judged(analysis, player, () => mistakesReport(player, list, engineState(analysis)));
  const training = { ...NOTHING_DONE, findings: list.findings, due: 0, lastTasks: [], nowMs: Date.now() };
  const tasks = await judged(analysis, player, () => chooseTasks(player, training));
  const progress = tasks.map((task) =>
    taskProgress(task.kind === 'task' ? { ...task, id: 0 } : task, NOTHING_DONE),
  );
  const week = {
    plan: undefined,
    noPlanReason: undefined,
    homework: [],
    tasks: progress,
    due: 0,
    months: [],
  };
  const subject = tasks.flatMap((task) => (task.kind === 'task' ? subjectOfTask(task) : [])).at(0);
  const lesson = subject && (await lessonFor(analysis, player, subject));
  return {
    '/mistakes': mistakesPages(mistakes).map(inFull),
    '/week': [weekDetailsReply(week)],
    ...(lesson && { 'A lesson': lesson.steps.map((_, step) => lessonReply(lesson, step, 'full')) }),
  };
}

export function addCommands(program: Command): void {
  program
    .command('demo')
    .description('Every report for a simulated player, with no network or set-up')
    .option('--out <dir>', 'save the pictures there instead of in a temporary folder')
    .action(async ({ out }: { out?: string }, command: Command) => {
      const model = chosenModel(command);
      const folder = out ?? mkdtempSync(join(tmpdir(), 'tabiya-demo-'));
      const samples = CLUB.map((player) =>
        sampleOf(player.name, simulateGames(model, player, DEFAULT_WINDOW), USUAL_WINDOW),
      );
      const [player, opponent] = samples.map((sample) => coachedPlayer(model, sample));
      const [latest] = player.sample.games;
      const show = async (name: string, ...replies: Reply[]): Promise<void> => {
        await print(['', `═══ ${name} ═══`, '']);
        await deliver({}, () => replies, { out: folder });
      };
      await print([
        'These players and their games are simulated. The peers that they are compared with are real.',
      ]);
      const showPages = (name: string, pages: readonly Page[]): Promise<void> =>
        show(name, ...pages.map(inFull));
      const evaluator = openEvaluator(loadSettings(), storeInMemory(), TERMINAL_LOG);
      const screens = await coaching({ model: () => model, evaluator }, player.sample).finally(() =>
        evaluator.close(),
      );
      for (const [name, replies] of Object.entries(screens)) await show(name, ...replies);
      const { findings } = atOnce(findingSteps(player, {}));
      await showPages('/repertoire', repertoirePages(repertoireReport(player, findings), model));
      await showPages('/suggest', suggestPages(suggestReport(player, findings)));
      await showPages('/timeprofile', timeProfilePages(timeProfile(player, undefined)));
      await show(
        '/review',
        reviewReply(
          reviewOf(player, { ...latest, game: withSimulatedEvals(latest.game) }, undefined),
          'full',
        ),
      );
      await show(
        '/opening',
        openingReply(openingReport(model, resolveOpening(model, '1. e4 c6'), player.sample)),
      );
      await show(
        '/compare',
        compareReply(
          compare(player, { player: opponent, recent: opponent, predict: predictorFor(opponent) }),
        ),
      );
      const nowMs = latest.game.playedAtMs ?? 0;
      const leaderboard = leaderboardOf(
        samples.map(({ name, games }) => ({ id: name, name, ...formOf(model, games, nowMs) })),
      );
      await show(
        '/leaderboard',
        leaderboardReply(leaderboard, { title: 'Opening fitness in a simulated club', page: 0 }),
      );
    });
}
