import { expect, test } from 'vitest';
import { parseSettings, readEnvFile } from '../../src/app/runtime/settings.js';
import { parseUsername } from '../../src/sites/username.js';
import { problemOf, tempFile } from '../support/games.js';

const ENV =
  '# the bot\nDISCORD_TOKEN="a.b.c"\nLICHESS_TOKEN=\n  LICHESS_URL = http://127.0.0.1:1/ # a proxy\n';

test.each([
  ['plain', ENV],
  ['from Notepad', `\ufeff${ENV.replaceAll('\n', '\r\n')}`],
  ['from PowerShell', Buffer.from(`\ufeff${ENV}`, 'utf16le')],
])('a .env, %s', (_, content) => {
  const settings = parseSettings(readEnvFile(tempFile('.env', content)));
  expect(settings).toMatchObject({ DISCORD_TOKEN: 'a.b.c', LICHESS_URL: 'http://127.0.0.1:1' });
  expect(settings.LICHESS_TOKEN).toBeUndefined();
});

test('a log level may be in capitals', () => {
  expect(parseSettings({ LOG_LEVEL: 'WARN' }).LOG_LEVEL).toBe('warn');
});

test('the example file is valid as it stands', () => {
  expect(parseSettings(readEnvFile('.env.example')).DISCORD_TOKEN).toBeUndefined();
});

test('the environment wins over the file', () => {
  expect(parseSettings({ DISCORD_TOKEN: 'file' }, { DISCORD_TOKEN: 'shell' }).DISCORD_TOKEN).toBe('shell');
});

test.each([
  ['LICHESS_URL', 'lichess'],
  ['TABIYA_CONTACT', 'a\r\nX-Evil: 1'],
  ['DISCORD_TOKEN', 'two words'],
])('a bad %s is named', async (name, value) => {
  expect(await problemOf(() => parseSettings({ [name]: value }))).toMatchObject({ kind: 'badSetting', name });
});

test.each([' Rook_Lift ', '@Rook_Lift', 'https://lichess.org/@/Rook_Lift/all?x=1'])(
  '"%s" is a name',
  (typed) => {
    expect(parseUsername(typed).name).toBe('Rook_Lift');
  },
);

test.each(['', 'a', '../admin', 'a b', 'x'.repeat(31)])('"%s" is not', async (typed) => {
  expect((await problemOf(() => parseUsername(typed))).kind).toBe('invalidName');
});
