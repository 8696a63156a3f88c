import { expect, test } from 'vitest';
import { compareScreens } from './screens.js';

test('no two screens name different moves for one player and position', async () => {
  const { onSeveralScreens, contradictions } = await compareScreens(undefined);
  expect(contradictions).toEqual([]);
  expect(onSeveralScreens).toBeGreaterThan(100);
});
