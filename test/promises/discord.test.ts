import { describe, expect, test } from 'vitest';
import { member } from '../support/discord.js';
import { until } from '../support/until.js';
import { expectAnswer, sharedBot } from './bot.js';
import { definitionBreaks } from './definitions.js';
import { recordedReleases, unpack } from './releases.js';

const WEEK_MS = 7 * 86_400_000;

const inDays = (days) => new RegExp(`\\b${days} days`);

describe.each(recordedReleases())('since $name', (release) => {
  const recorded = release.read('discord');
  const { definitions, commands, buttons, ranked, removed, suggestion, drill, goals } = recorded;

  describe('the buttons on old messages', () => {
    const club = sharedBot(release, recorded.nowMs);

    test('the board ranks its members over two pages, but not the one who was removed', async () => {
      const pages = [await club.bot.run('leaderboard', {}, member(9)), await club.press(recorded.secondPage)];
      const isListed = (name) => pages.some(({ words }) => words.includes(name));
      expect([...ranked, removed].filter(isListed)).toEqual(ranked);
    });

    test('a suggestion opens for as long as it is advised', async () => {
      const options = { cwd: unpack(release.files, club.stage.scratch), startMs: recorded.nowMs };
      const { suggestions } = JSON.parse((await club.stage.run(suggestion.args, options)).stdout);
      const isAdvised = suggestions.some(({ moves }) => moves.join() === suggestion.moves.join());
      await expectAnswer(
        club.cwd,
        await club.press(suggestion.button),
        isAdvised ? { files: ['png', 'pgn'] } : {},
      );
    });

    // Later releases have their drills in training.test.ts.
    if (drill)
      test('a drill that is answered early keeps its day', async () => {
        expect((await club.press(drill.button)).words).toMatch(inDays(drill.dueInDays));
      });

    test.each(buttons)('$what', async ({ button, expected }) => {
      await expectAnswer(club.cwd, await club.press(button), expected);
    });

    test("the week's post is not made again", () => {
      expect(club.stage.discord.posts).toEqual([]);
    });
  });

  describe('the slash commands', () => {
    const club = sharedBot(release, recorded.nowMs);

    test.each(definitions.map((each) => [each.name, each]))(
      '/%s takes all that it took',
      (name, released) => {
        const present = club.stage.discord.commands.find((each) => each.name === name);
        expect(definitionBreaks(released, present)).toEqual([]);
      },
    );

    test.each(commands.map((each) => [each.name, each]))(
      '/%s answers from what was stored',
      async (name, command) => {
        await expectAnswer(
          club.cwd,
          await club.bot.run(name, command.values, command.caller),
          command.expected,
        );
      },
    );

    test('the metrics keep their names and types', async () => {
      const present = (await club.bot.get('/metrics')).match(/(?<=^# TYPE ).*/gm);
      expect(present).toEqual(expect.arrayContaining(recorded.metrics));
      expect(JSON.parse(await club.bot.get('/health'))).toMatchObject({ status: 'ok' });
    });
  });

  describe('a week later', () => {
    const club = sharedBot(release, recorded.nowMs + WEEK_MS);

    test('the post goes where it was set up, with only the goal that was shared', async () => {
      const { channel_id, words } = await until(() => club.stage.discord.posts[0]);
      expect(channel_id).toBe(recorded.weeklyChannel);
      expect(words).toContain(goals.shared.name);
      expect(words).not.toContain(goals.unshared.name);
    });

    test("Chess.com's stored months are not downloaded again", async () => {
      const { chesscom, discord } = club.stage;
      await until(() => discord.posts[0]);
      expect(chesscom.requests.filter((request) => request.includes('/games/'))).not.toEqual([]);
      expect(chesscom.requests.filter((request) => /\d\d 200$/.test(request))).toEqual([]);
    });

    if (drill)
      test('a drill goes on from its run of right answers', async () => {
        expect((await club.press(drill.button)).words).toMatch(inDays(drill.thenInDays));
      });
  });
});
