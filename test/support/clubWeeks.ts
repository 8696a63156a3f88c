import { DAY_MS, HOUR_MS } from '../../src/base/time.js';
import { range } from '../../src/stats/group.js';
import { teacherOf } from './clubNight.js';
import { ADMIN, buttonsOf, COACH_ROLE, member } from './discord.js';
import { drillRightly } from './drilling.js';
import { until } from './until.js';

/** A Monday. Berlin's clocks go forward on the 29th. */
export const FIRST_MONDAY_MS = Date.UTC(2026, 2, 2);
export const WEEKS = 8;
export const COACH = { ...member(50), roles: [COACH_ROLE] };
const SUMMER_MS = Date.UTC(2026, 2, 29, 1);

/** A few minutes past six in Berlin. */
export function evening(day, minutes = 5) {
  const dayMs = FIRST_MONDAY_MS + day * DAY_MS;
  return dayMs + (dayMs + 12 * HOUR_MS > SUMMER_MS ? 16 : 17) * HOUR_MS + minutes * 60_000;
}

/** Whether each member's summary has their latest game. */
function isUpToDate({ query, lichess }, careers) {
  const latest = careers.map(({ games }) => games.findLast((game) => lichess.games.includes(game)).createdAt);
  return `${query("SELECT record ->> '$.losses[0][0]' FROM summaries ORDER BY user_id")}` === `${latest}`;
}

/**
 * Eight weeks of a club, with a restart for each evening. `careers` are { name, games }, as Lichess exports them.
 * The first member asks for the plan by message and follows it, the second asks for reminders and never drills,
 * and Discord refuses the third's. Returns every message that was read, with its reader,
 * the lessons, and how many claims about students were checked.
 */
export async function replayWeeks(club, careers, env, patienceMs) {
  const { discord, lichess, query } = club;
  const members = careers.map((_, n) => member(n + 1));
  const [keen, idle, shut] = members;
  const read = [];
  const note = (reader, message) => read.push({ ...message, reader }) && message;
  const week = async (caller) =>
    note(caller.user, await discord.replyTo(discord.send('week', {}, caller), patienceMs));
  const teacher = teacherOf(club, COACH, (message) => note(COACH.user, message), patienceMs);
  let bot = null;
  async function restartAt(atMs) {
    await bot?.stop();
    lichess.games = careers.flatMap(({ games }) =>
      games.filter(({ createdAt }) => createdAt < atMs - HOUR_MS),
    );
    bot = await club.start(atMs, env);
  }

  for (const { name } of careers) lichess.add(name);
  await restartAt(evening(0, 60));
  await discord.run(
    'setup',
    { weekday: 'Monday', hour: 18, timezone: 'Europe/Berlin', coach: COACH_ROLE },
    ADMIN,
  );
  for (const [n, { name }] of careers.entries()) {
    await club.enrol(name, members[n]);
    await discord.press(await discord.run('class', {}, members[n]), 'Join', members[n]);
  }
  await until(
    () => query('SELECT count(*) FROM accounts WHERE analysed_sync')[0] === careers.length,
    patienceMs,
  );
  for (const [caller, label] of [
    [keen, 'Send me the plan'],
    [idle, 'Send me drill'],
    [shut, 'Send me the plan'],
  ])
    await discord.press(await discord.press(await week(caller), 'Reminders', caller), label, caller);
  // The first message of each, which only shows that they can be reached.
  for (const message of discord.directs.splice(0)) note(message.user, message);
  discord.directErrors.set(shut.user, 50_007);

  for (const n of range(WEEKS)) {
    // One other member in turn practises too.
    const busy = [keen, members[3 + (n % (members.length - 3))]];
    for (const day of [1, 3, 5]) {
      await restartAt(evening(7 * n + day));
      if (day === 1) {
        const task = buttonsOf(await week(keen)).find(({ custom_id }) =>
          /\|(task|homework)\|/.test(custom_id),
        );
        const page = task && note(keen.user, await discord.press(read.at(-1), task.label, keen));
        // A theme's page has Today instead.
        if (page && buttonsOf(page).some(({ label }) => label.startsWith('Drill')))
          await drillRightly(club, await discord.press(page, 'Drill', keen), keen, 4);
      }
      for (const caller of busy) {
        const drill = await discord.replyTo(discord.send('drill', {}, caller), patienceMs);
        await drillRightly(
          club,
          drill.words.includes('Nothing is due') ? await discord.press(drill, 'Practise', caller) : drill,
          caller,
          1,
        );
      }
    }

    await restartAt(evening(7 * n + 7));
    const post = note('club', await until(() => weeklyPosts(discord)[n], patienceMs));
    const sent = await until(() => discord.directs.filter(({ user }) => user === keen.user)[n], patienceMs);
    note(keen.user, await discord.press(note(keen.user, sent), 'Details', { ...keen, isDirect: true }));
    const answers = buttonsOf(post).filter(({ custom_id }) => custom_id.includes('|puzzle|'));
    for (const [i, { label }] of answers.entries()) {
      const caller = members[(4 * n + i) % members.length];
      note(caller.user, await discord.press(post, label, caller));
    }
    await until(() => isUpToDate(club, careers), patienceMs);
    await teacher.teach({
      nowMs: evening(7 * n + 7),
      student: n % 4 === 0 && keen,
      withHalves: n === WEEKS - 1,
    });
    // A second start in the same hour has nothing left to send.
    if (n % 3 === 0) {
      await restartAt(evening(7 * n + 7, 20));
      await week(keen);
    }
  }
  const roster = note(COACH.user, await discord.run('class', {}, COACH));
  note(COACH.user, await discord.press(roster, 'Homework', COACH));
  await bot.stop();
  return { read, lessons: teacher.lessons, claims: teacher.tally };
}

export function weeklyPosts({ posts }) {
  return posts.filter((post) => buttonsOf(post).some(({ label }) => label === 'My place'));
}

/** What a post says above its ranking. */
export function newsIn({ embeds }) {
  return embeds.find(({ title }) => title === 'This week')?.description.replaceAll('\\', '') ?? '';
}
