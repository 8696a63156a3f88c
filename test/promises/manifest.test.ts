import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { migrationsIn } from './migrations.js';
import { ROOT, readJson, recordedReleases } from './releases.js';

describe.each(recordedReleases())('since $name', ({ read }) => {
  const { bin, exports, migrations } = read('manifest');

  test('its migrations are unedited, and still run first', () => {
    expect(migrationsIn(ROOT).slice(0, migrations.length)).toEqual(migrations);
  });

  test('the package has its programs and exports', () => {
    const present = readJson(ROOT, 'package.json');
    expect(bin.filter((name) => !existsSync(join(ROOT, present.bin[name] ?? 'none')))).toEqual([]);
    expect(Object.keys(present.exports)).toEqual(expect.arrayContaining(exports));
  });
});
