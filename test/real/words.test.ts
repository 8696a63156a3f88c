import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { fileSample } from '../../src/app/player/fileSample.js';
import { isMistake } from '../../src/coach/findings/finding.js';
import { isSlight } from '../../src/coach/findings/slight.js';
import { countWords, shortScreens, shownWords, tooLong } from '../support/shortScreens.js';
import { dataPath } from './data.js';
import { openAnalysis } from './engine.js';

const analysis = openAnalysis();
afterAll(() => analysis.close());

test.each([
  ['Chesscom_780_a', 100],
  ['Lichess_1300_a', 300],
  ['Lichess_1980_a', 100],
])('the screens of %s keep to their limits of words', async (name, maxGames) => {
  const sample = await fileSample([dataPath('histories', `${name}.pgn.zst`)], name, { maxGames });
  const { screens, findings } = await shortScreens(analysis, sample);
  const longest = Object.entries(screens).map(
    ([kind, replies]) =>
      `${kind} ${Math.max(...replies.map(shownWords).map(countWords))} (${replies.length})`,
  );
  const mistakes = findings
    .filter(isMistake)
    .map((each) => `${each.kind} ${each.cost} x${each.times}${isSlight(each) ? ' (left out)' : ''}`);
  console.info(name, longest.join(', '), '\n', mistakes.join(', '));
  if (process.env.TABIYA_TRANSCRIPT)
    writeFileSync(
      join(process.env.TABIYA_TRANSCRIPT, `${name}.txt`),
      Object.values(screens).flat().map(shownWords).join('\n\n'),
    );
  expect(tooLong(screens)).toEqual([]);
  expect(screens.drill).not.toEqual([]);
});
