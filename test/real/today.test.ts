// Real games in their real order, with made-up dates. The answers are simulated.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { makeOrderedExercises } from '../../src/app/exercises/stock.js';
import { freshenGames } from '../../src/app/member.js';
import { fileSample } from '../../src/app/player/fileSample.js';
import { linkAccount } from '../../src/app/player/linking.js';
import { closeServices, openServices } from '../../src/app/runtime/services.js';
import { parseSettings } from '../../src/app/runtime/settings.js';
import { answerToday, openToday } from '../../src/app/training/today.js';
import { weekOf } from '../../src/app/training/week.js';
import { DAY_MS } from '../../src/base/time.js';
import { legalMoves } from '../../src/chess/legalMoves.js';
import { endOf } from '../../src/chess/line.js';
import { mean } from '../../src/stats/describe.js';
import { range } from '../../src/stats/group.js';
import { seededRandom } from '../../src/stats/random.js';
import { plainEmbed, plainText } from '../../src/view/plain.js';
import { todayReply } from '../../src/view/replies/today.js';
import { defaultModel, exportedAs, tempDir } from '../support/games.js';
import { startLichess } from '../support/lichess.js';
import { dataPath } from './data.js';

const GAMES = { earlier: 80, aWeek: 8 };
const WEEKS = 8;
const MONDAY_MS = Date.parse('2026-03-02T18:00Z');
const NOWHERE = 'http://127.0.0.1:9';
const RIGHT_SHARE = 0.75;
const MOVE = /^\W*(?:\d+[.…]+)?(?:[KQRBN]?[a-h]?\d?x?[a-h]\d|O-O)?\W*$/;

const wordsIn = (text) => text.split(/\s+/).filter((word) => !MOVE.test(word)).length;

/** Right in three of four, and else the tempting move or any other. */
function moveFor(screen, random) {
  const { answer, tempting } = screen.solution?.exercise ?? { answer: screen.question.drill.move };
  if (random() < RIGHT_SHARE) return answer;
  const board = endOf(screen.solution?.line ?? screen.question.drill.line);
  return tempting ?? legalMoves(board).find((move) => move !== answer);
}

async function playDay(services, request, random) {
  const day = { taps: 1, texts: [], asked: [] };
  for (let screen = openToday(services, request); ; ) {
    const reply = todayReply(screen);
    day.texts.push(
      (reply.text ? `${plainText(reply.text)}\n` : '') +
        reply.embeds
          .map((embed) =>
            plainEmbed(embed)
              .replace(/─+\n/, '')
              .replace(/ <https\S+>/g, ''),
          )
          .join('\n'),
    );
    if (screen.kind === 'end') return day;
    if (screen.kind === 'exercise' || screen.kind === 'card')
      day.asked.push(endOf(screen.solution?.line ?? screen.question.drill.line).key());
    day.taps += reply.menus?.length > 0 ? 2 : 1;
    screen =
      screen.kind === 'miss'
        ? openToday(services, request)
        : await answerToday(services, request, screen.version, moveFor(screen, random));
  }
}

test.each(['Chesscom_780_a', 'Lichess_1300_a', 'Chesscom_1940_a'])(
  'eight weeks of Today for %s',
  async (name) => {
    const maxGames = GAMES.earlier + WEEKS * GAMES.aWeek;
    const sample = await fileSample([dataPath('histories', `${name}.pgn.zst`)], name, { maxGames });
    const games = sample.games.toReversed().map((side, i) => ({
      ...exportedAs(name, side),
      id: `r${String(i).padStart(7, '0')}`,
      createdAt: MONDAY_MS + Math.round(((i - GAMES.earlier) * 7 * DAY_MS) / GAMES.aWeek),
    }));
    const lichess = await startLichess();
    lichess.add(name);
    const addresses = { LICHESS_URL: lichess.url, CHESSCOM_URL: NOWHERE, LICHESS_DATABASE_URL: NOWHERE };
    const settings = parseSettings({
      ...addresses,
      TABIYA_DATA_DIR: tempDir(),
      STOCKFISH_PATH: process.env.STOCKFISH_PATH,
    });
    const services = openServices(settings, defaultModel, { warn: (_, message) => expect.fail(message) });
    vi.useFakeTimers({ toFake: ['Date'], now: MONDAY_MS });
    onTestFinished(async () => {
      vi.useRealTimers();
      await Promise.all([closeServices(services), lichess.close()]);
    });
    const [request, random, days] = [{ userId: '1' }, seededRandom(1), []];
    await linkAccount(services, request.userId, { site: 'lichess', name });
    for (const day of range(7 * WEEKS)) {
      vi.setSystemTime(MONDAY_MS + day * DAY_MS);
      if (day % 7 === 0) {
        lichess.games = games.filter(({ createdAt }) => createdAt < Date.now());
        await freshenGames(services, request.userId, () => {});
        await weekOf(services, request);
      }
      await makeOrderedExercises(services, new AbortController().signal);
      days.push(await playDay(services, request, random));
    }

    if (process.env.TABIYA_TRANSCRIPT)
      writeFileSync(
        join(process.env.TABIYA_TRANSCRIPT, `today-${name}.txt`),
        days.map(({ texts }, day) => `## Day ${day + 1}\n${texts.join('\n\n')}`).join('\n\n'),
      );
    const words = days.map(({ texts }) => wordsIn(texts.join(' ')));
    const weeks = range(WEEKS).map((week) =>
      days.slice(7 * week, 7 * week + 7).flatMap(({ asked }) => asked),
    );
    const repeated = weeks
      .slice(1)
      .map((asked, last) => mean(asked.map((key) => Number(weeks[last].includes(key)))));
    const figures = {
      fewestPositions: Math.min(...days.map(({ asked }) => asked.length)),
      mostTaps: Math.max(...days.map(({ taps }) => taps)),
      mostWords: Math.max(...words),
      meanWords: mean(words),
      mostRepeated: Math.max(...repeated),
    };
    console.log(name, figures);
    expect(figures.fewestPositions).toBeGreaterThan(0);
    expect(figures.mostTaps).toBeLessThanOrEqual(25);
    expect(figures.mostWords).toBeLessThanOrEqual(400);
    expect(figures.mostRepeated).toBeLessThan(0.5);
  },
);
