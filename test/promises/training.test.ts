import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { buttonsOf, optionsOf } from '../support/discord.js';
import { until } from '../support/until.js';
import { bookIn, changed } from './book.js';
import { expectAnswer, plainWords, sharedBot } from './bot.js';
import { recordedReleases } from './releases.js';

/** Long enough for a member's allowance of commands to last. */
const POLL = { tries: 8, pauseMs: 3000 };

/** Only moves, names and numbers are looked for, since replies get reworded and tables reshaped. */
async function expectStep(club, books, { button, typed, name, values, caller, expected }) {
  const reply = await (button ? club.press(button, typed) : club.bot.run(name, values, caller));
  await expectAnswer(club.cwd, reply, expected);

  const { omits = [], matches = [], days, offers = [], sets = [], book, lines = [] } = expected;
  const words = plainWords([reply]);
  for (const fact of omits) expect(words).not.toContain(fact.toLowerCase());
  for (const pattern of matches) expect(words).toMatch(new RegExp(pattern));
  if (days) {
    const wait = Number(/(\d+) days?\b/.exec(words)?.[1]);
    expect(wait, words).toBeGreaterThanOrEqual(days[0]);
    expect(wait, words).toBeLessThanOrEqual(days[1]);
  }
  const buttons = reply.components ? buttonsOf(reply) : [];
  const choices = reply.components ? [...buttons, ...optionsOf(reply)].map(({ label }) => label) : [];
  for (const move of offers) expect(choices, words).toContain(move);
  for (const state of sets) expect(buttons.map(({ custom_id }) => custom_id).join(), words).toContain(state);

  const exported = () =>
    bookIn(reply.files.find((file) => file.name.endsWith('.pgn'))?.bytes.toString() ?? '');
  if (book) expect(exported(), words).toEqual(changed(bookIn(books[book.of]), book));
  for (const line of lines) expect(Object.keys(exported()), words).toContain(line);
}

async function expectScene(club, books, { steps, isAwaited }) {
  for (let tries = isAwaited ? POLL.tries : 1; ; await sleep(POLL.pauseMs)) {
    try {
      for (const step of steps) await expectStep(club, books, step);
      return;
    } catch (error) {
      if (--tries === 0) throw error;
    }
  }
}

describe.each(recordedReleases().filter(({ training }) => training))('the training of $name', (release) => {
  const { books, studies, visits } = release.read('training');

  describe.each(visits)('$when', ({ atMs, version, direct, scenes }) => {
    const club = sharedBot(release, atMs, release.training, ({ lichess }) => {
      for (const study of studies) lichess.studies.set(study.id, study[version]);
    });

    if (direct)
      test("the reminder comes at the member's hour, to nobody else", async () => {
        const { directs } = club.stage.discord;
        await until(() => directs[0]);
        expect(directs.map(({ user }) => user)).toEqual([direct.user]);
        for (const fact of direct.says) expect(plainWords(directs)).toContain(fact.toLowerCase());
      });

    test.each(scenes.map((each) => [each.what, each]))('%s', (_, each) => expectScene(club, books, each));
  });
});
