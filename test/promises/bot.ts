import { afterAll, beforeAll, expect, vi } from 'vitest';
import { unpack } from './releases.js';
import { openStage, rowsIn } from './stage.js';

const BROKEN = /command is gone|went wrong/i;

export const plainWords = (messages) =>
  messages
    .map(({ words }) => words)
    .join('\n')
    .replaceAll('\\', '')
    .toLowerCase();

/** One bot on a copy of the release's database, for all the tests of a `describe`. */
export function sharedBot(release, startMs, files = release.files, prepare = () => {}) {
  const { definitions } = release.read('discord');
  const club = {
    press({ id, label, isPrivate, caller }, typed = undefined) {
      const components = [{ components: [{ label, custom_id: id }] }];
      return club.bot.press({ id: '1', isPrivate, components }, label, caller, typed);
    },
  };
  beforeAll(async () => {
    club.stage = await openStage();
    club.stage.restoreSites(files);
    prepare(club.stage);
    // Discord keeps the commands that it was last given, and the bot sends only changed ones.
    club.stage.discord.commands = definitions;
    club.cwd = unpack(files, club.stage.scratch);
    club.bot = await club.stage.startBot(club.cwd, startMs);
  });
  afterAll(async () => {
    await club.stage.close();
    expect(club.stage.violations()).toEqual([]);
  });
  return club;
}

export function expectAnswer(cwd, { interaction }, expected) {
  const { says = [], files = [], fileSays = [], fileOmits = [], query, rows, unlessEmpty } = expected;
  return vi.waitFor(() => {
    const reply = interaction.edits.findLast(({ isFollowUp }) => !isFollowUp);
    // What is private follows a public reply in a message of its own.
    const messages = [reply, ...interaction.edits.filter(({ isFollowUp }) => isFollowUp)];
    const words = plainWords(messages);
    const attached = Buffer.concat(reply.files.map(({ bytes }) => bytes)).toString();
    expect(words).not.toMatch(BROKEN);
    if (unlessEmpty && rowsIn(cwd, unlessEmpty).length === 0) return;
    for (const fact of says) expect(words).toContain(fact.toLowerCase());
    for (const ending of files)
      expect(
        reply.files.map(({ name }) => name.split('.').at(-1)),
        words,
      ).toContain(ending);
    for (const fact of fileSays) expect(attached, words).toContain(fact);
    for (const fact of fileOmits) expect(attached).not.toContain(fact);
    if (query) expect(rowsIn(cwd, query), words).toEqual(rows);
  }, 5000);
}
