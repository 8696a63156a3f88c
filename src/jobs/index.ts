import { settleAllBooks } from '../app/book/book.js';
import { makeOrderedExercises } from '../app/exercises/stock.js';
import { analyseSyncedAccounts, renewStaleSummaries } from '../app/player/backgroundAnalysis.js';
import { distrustFutureTimes } from '../app/runtime/services.js';
import { expireGames } from './expiry.js';
import { sendHomeworkNotices } from './homeworkNotices.js';
import { refreshInBackground } from './modelRefresh.js';
import { ReminderRuns } from './reminders.js';
import type { Bot, Job } from './schedule.js';
import { dropDepartedStudents, recheckProofs, syncStaleAccounts } from './upkeep.js';
import { postDueLeaderboards } from './weeklyPost.js';

export function jobsOf(bot: Bot, refreshesModel: boolean): Job[] {
  const { services, log } = bot;
  const reminders = new ReminderRuns(bot);
  const jobs: Job[] = [
    {
      name: 'future times',
      cron: '55 * * * *',
      runsAtStart: false,
      run: async () => distrustFutureTimes(services.db, log),
    },
    {
      name: 'books',
      cron: '25 * * * *',
      runsAtStart: true,
      run: (signal) => settleAllBooks(services, signal),
    },
    // Some time zones are a quarter of an hour off the hour.
    {
      name: 'weekly post',
      cron: '*/15 * * * *',
      runsAtStart: true,
      run: (signal) => postDueLeaderboards(bot, signal),
    },
    {
      name: 'syncs',
      cron: '*/5 * * * *',
      runsAtStart: true,
      run: (signal) => syncStaleAccounts(services, signal),
    },
    {
      name: 'analysis',
      cron: '*/15 * * * * *',
      runsAtStart: true,
      run: (signal) => analyseSyncedAccounts(services, signal),
    },
    {
      name: 'summaries',
      cron: '5-59/15 * * * * *',
      runsAtStart: true,
      run: (signal) => renewStaleSummaries(services, signal),
    },
    {
      name: 'exercises',
      cron: '2-59/5 * * * * *',
      runsAtStart: true,
      run: (signal) => makeOrderedExercises(services, signal),
    },
    {
      name: 'reminders',
      cron: '*/15 * * * *',
      runsAtStart: true,
      mayOverlap: true,
      run: (signal) => reminders.run(signal),
    },
    {
      name: 'homework notices',
      cron: '*/2 * * * * *',
      runsAtStart: true,
      run: (signal) => sendHomeworkNotices(bot, signal),
    },
    {
      name: 'classes',
      cron: '50 2 * * *',
      runsAtStart: false,
      run: (signal) => dropDepartedStudents(bot, signal),
    },
    {
      name: 'proofs',
      cron: '10 * * * *',
      runsAtStart: true,
      run: (signal) => recheckProofs(services, signal),
    },
    {
      name: 'expiry',
      cron: '40 * * * *',
      runsAtStart: true,
      run: (signal) => expireGames(services.db, signal),
    },
  ];
  // Not at start-up, or a crash loop would download the dump again and again.
  const refresh: Job = {
    name: 'model refresh',
    cron: '20 3 * * *',
    runsAtStart: false,
    run: (signal) => refreshInBackground(log, signal),
  };
  return refreshesModel ? [...jobs, refresh] : jobs;
}
