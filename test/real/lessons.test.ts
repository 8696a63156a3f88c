import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { saveGames } from '../../db/games.js';
import { openDatabase } from '../../db/open.js';
import { addStudent } from '../../db/students.js';
import { saveSummary } from '../../db/summaries.js';
import { lessonWithId, weeksLesson } from '../../src/app/class/lessons.js';
import { loadMember } from '../../src/app/member.js';
import { scanOpenings } from '../../src/app/reports/analysis.js';
import { atOnce } from '../../src/base/steps.js';
import { recentPlayOf } from '../../src/coach/club/summary/recentPlay.js';
import { EMPTY_SUMMARY } from '../../src/coach/club/summary/summary.js';
import { topicsOf } from '../../src/coach/club/summary/topics.js';
import { historySteps } from '../../src/coach/findings/history.js';
import { markdownOf } from '../../src/discord/markdown.js';
import { lichessGame } from '../../src/games/lichessJson.js';
import { range } from '../../src/stats/group.js';
import { renderPng } from '../../src/view/pictures/png.js';
import { classLessonReply } from '../../src/view/replies/classLesson.js';
import { claimsAbout } from '../support/classClaims.js';
import { checkedLesson, expectNoRepeat } from '../support/clubNight.js';
import { evening, WEEKS } from '../support/clubWeeks.js';
import { GUILD, member } from '../support/discord.js';
import { countWords, shownWords } from '../support/shortScreens.js';
import { realCareers } from './careers.js';
import { openAnalysis } from './engine.js';
import { expectSoundLessons } from './secondOpinion.js';

const MOST_WORDS = { overview: 120, example: 90 };

function screensOf(lesson) {
  const count = lesson.examples.length;
  const [overview, ...steps] = range(count + 4).map((step) => {
    const reply = classLessonReply(lesson, step);
    const [{ title, paragraphs, footer = '', picture }] = reply.embeds;
    const words = [title, ...paragraphs.map(markdownOf), footer].join('\n');
    return { words, picture, length: countWords(shownWords(reply)) };
  });
  return {
    overview,
    steps,
    examples: steps.slice(0, count),
    pairs: steps.find(({ words }) => words.startsWith('Play it')),
  };
}

async function writeTranscript(screens) {
  const folder = process.env.TABIYA_TRANSCRIPT;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'lessons.md'), screens.map(({ words }, i) => `## ${i}\n${words}`).join('\n'));
  const { picture } = screens.findLast(({ words }) => words.startsWith('Example 1'));
  writeFileSync(join(folder, `lesson-${screens.length}.png`), await renderPng(picture.svg));
}

// The club of `weeks.test.ts` without its bot, which spends most of its time on each member's own findings.
test("eight weeks of lessons from twelve real histories, and then each half's", async () => {
  const [careers, analysis, db] = [await realCareers(), openAnalysis(), openDatabase(':memory:')];
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => {
    vi.useRealTimers();
    analysis.close();
  });
  const services = { ...analysis, db };
  const query = (sql) => db.prepare(sql).pluck().all();
  const userIds = careers.map(({ name }, n) => {
    const { user } = member(n);
    db.prepare(
      "INSERT INTO links (user_id, site, account_id, account_name) VALUES (?, 'lichess', lower(?), ?)",
    ).run(user, name, name);
    addStudent(db, GUILD, user, 0, true);
    return user;
  });
  const [lessons, read, tally] = [[], [], new Map()];
  async function teach(audience, games) {
    const screens = screensOf(
      await lessonWithId(services, GUILD, await weeksLesson(services, GUILD, audience)),
    );
    read.push(screens.overview, ...screens.steps);
    await writeTranscript(read);
    expect.soft(screens.overview.length, screens.overview.words).toBeLessThanOrEqual(MOST_WORDS.overview);
    for (const { words, length } of screens.examples)
      expect.soft(length, words).toBeLessThanOrEqual(MOST_WORDS.example);
    return checkedLesson(claimsAbout(games, tally), query, screens);
  }

  for (const week of range(WEEKS)) {
    vi.setSystemTime(evening(7 * week + 1));
    const games = careers.flatMap((each) => each.games.filter(({ createdAt }) => createdAt < Date.now()));
    saveGames(
      db,
      games.map((game) => lichessGame(game)),
    );
    for (const userId of userIds) {
      const student = loadMember(services, userId);
      await scanOpenings(services, student, student.sample.games, () => {});
      const recent = atOnce(recentPlayOf(atOnce(historySteps(student))));
      saveSummary(db, userId, '', { ...EMPTY_SUMMARY, topics: topicsOf(student), recent });
    }
    lessons.push(await teach('all', games));
    if (week < WEEKS - 1) continue;
    const halves = [await teach('weaker', games), await teach('stronger', games)];
    claimsAbout(games, tally).halves(...halves.map(({ names }) => names));
    for (const half of halves) expectNoRepeat([...lessons, half], WEEKS + 1);
    lessons.push(...halves);
  }
  console.info(tally);
  await expectSoundLessons(lessons);
});
