import { setTimeout as sleep } from 'node:timers/promises';
import { exportBook } from '../src/coach/repertoire/book/exportBook.js';
import { quantile } from '../src/stats/describe.js';
import { largeBook } from '../test/support/books.js';
import { buttonsOf } from '../test/support/discord.js';
import { simulatedJson } from '../test/support/games.js';
import { openClub } from './club.js';
import { peakMegabytes, report } from './report.js';

const POSITIONS = 10_000;
const STEPS = 20;
/** Keeps the steps within one person's limit. */
const PAUSE_MS = 1500;

const club = await openClub();
const { discord, lichess } = club;
await club.start(Date.now(), {});
lichess.add('Knight', simulatedJson({ name: 'Knight', rating: 1500 }, 300));
await discord.run('link', { username: 'Knight' });
await discord.run('repertoire');

const msOf = ({ editedAt, interaction }) => Math.round(editedAt - interaction.sentAt);
const file = discord.attach(
  'book.pgn',
  Buffer.from(exportBook(largeBook(POSITIONS), { player: 'Knight' })[0]),
);
const brought = await discord.run('book', { file });
console.log(`Simulated, with the engine off. ${brought.embeds[0].description.split('\n')[0]}`);
report('The import', `${msOf(brought)} ms`, '5000 ms', msOf(brought) < 5000);
report('/book', `${msOf(await discord.run('book', { colour: 'white' }))} ms`);
report('Adding a line', `${msOf(await discord.run('book', { add: '1. e4 e5 2. Nf3', clash: 'both' }))} ms`);

let message = await discord.run('drill');
report('The start of a drill', `${msOf(message)} ms`);
const steps = [];
while (steps.length < STEPS) {
  await sleep(PAUSE_MS);
  message = await discord.press(message, buttonsOf(message)[0].label);
  steps.push(msOf(message));
}
const slow = Math.round(quantile(steps, 0.95));
report('A step of it, with its picture: 95% within', `${slow} ms`, '250 ms', slow < 250);
report("The bot's peak memory", `${Math.round(peakMegabytes(club.bot.child.pid))} MB`);
process.exit();
