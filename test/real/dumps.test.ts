import { expect, test } from 'vitest';
import { disagreementsIn, gameFiles } from './agreement.js';

test.each(gameFiles('large'))('players and games read %s alike', async (file) => {
  expect(await disagreementsIn(file)).toEqual([]);
});
