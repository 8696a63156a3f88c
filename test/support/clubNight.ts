import { expect } from 'vitest';
import { claimsAbout } from './classClaims.js';
import { buttonsOf } from './discord.js';
import { makeSans } from './games.js';
import { shown, turned } from './room.js';

const plain = ({ words }) => words.replaceAll('\\', '');
const has = (message, label) => buttonsOf(message).some((each) => each.label.startsWith(label));

/** The overview, and each step after it. */
export async function lessonSteps(discord, overview, coach) {
  const steps = [await discord.press(overview, 'Start', coach)];
  while (has(steps.at(-1), 'Next')) steps.push(await discord.press(steps.at(-1), 'Next', coach));
  const called = (title) => steps.filter(({ words }) => words.startsWith(title));
  const [[quiz], [pairs], [homework]] = ['Quiz', 'Play it out', 'Homework'].map(called);
  return { overview, steps, examples: called('Example'), quiz, pairs, homework };
}

/** What the latest lesson has said, once that has been held against the games. */
export function checkedLesson(claims, query, { overview, examples: shownExamples, pairs }) {
  const examples = shownExamples.map((each) => claims.example(plain(each)));
  const names = claims.pairs(plain(pairs));
  const stored = new Map(
    query(
      `SELECT json_array(account_name, record -> 'recent') FROM summaries JOIN links USING (user_id)`,
    ).map((row) => JSON.parse(row)),
  );
  const [skill] = query("SELECT subject ->> 'skill' FROM class_lessons ORDER BY id DESC");
  const positions = query(
    "SELECT record ->> 'moves' FROM lesson_positions WHERE lesson_id = (SELECT max(id) FROM class_lessons) ORDER BY rowid",
  ).map((moves) => makeSans(JSON.parse(moves)));
  const slips = claims.need(plain(overview), names, {
    positions,
    skill,
    storedOf: (name) => stored.get(name),
  });
  return { title: overview.words.split('\n')[0], words: plain(overview), examples, slips, names };
}

export function expectNoRepeat(lessons, count) {
  expect(new Set(lessons.map(({ title }) => title)).size).toBe(count);
  const examples = lessons.flatMap((each) => each.examples.map(({ line }) => String(line)));
  expect(new Set(examples).size).toBe(examples.length);
}

/** A coach who gives the week's lesson each week, and has every claim checked. `note` is given all that they read. */
export function teacherOf({ discord, lichess, query }, coach, note, patienceMs) {
  const [lessons, tally] = [[], new Map()];
  const press = async (message, label) =>
    note(await discord.replyTo(discord.sendPress(message, label, coach), patienceMs));
  let lastHomework = null;

  async function read(overview) {
    const claims = claimsAbout(lichess.games, tally);
    const lesson = await lessonSteps(discord, overview, coach);
    lesson.steps.forEach(note);
    lessons.push(checkedLesson(claims, query, lesson));
    return lesson;
  }

  async function giveQuiz({ quiz, pairs }, student) {
    await press(quiz, 'Start the quiz');
    note(await turned(discord, note(await shown(discord, /1 of \d/)), 'End', coach, /round is over/));
    await press(pairs, 'Post it');
    note(await discord.press(note(await shown(discord, /in pairs/)), 'My partner', student));
  }

  return {
    lessons,
    tally,
    /** With `student`, the quiz and the pairs go to the channel too. */
    async teach({ nowMs, student, withHalves }) {
      if (lastHomework)
        claimsAbout(lichess.games, tally).misses(
          plain(await press(lastHomework.page, 'What they missed')),
          lastHomework.nowMs,
        );
      const overview = await press(note(await discord.run('class', {}, coach)), 'What should I teach');
      if (overview.embeds.length === 0) return;
      const lesson = await read(overview);
      if (student && lesson.quiz) await giveQuiz(lesson, student);
      lastHomework = { page: await press(lesson.homework, 'Set the homework'), nowMs };
      if (!withHalves) return;
      const halves = [];
      for (const label of ['For the weaker', 'For the stronger']) {
        await read(await press(overview, label));
        halves.push(lessons.pop());
      }
      claimsAbout(lichess.games, tally).halves(...halves.map(({ names }) => names));
    },
  };
}
