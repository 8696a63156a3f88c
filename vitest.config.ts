import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // Most tests wait for a program that they have started.
    maxWorkers: 4,
    projects: [
      {
        test: {
          name: 'package',
          include: ['test/package/*.test.ts'],
          testTimeout: 1_800_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: ['test/real/**', 'test/package/**'],
          // The default model is then read once for each worker, and not for each file.
          isolate: false,
          testTimeout: 120_000,
          hookTimeout: 60_000,
        },
      },
      {
        test: {
          name: 'real',
          include: ['test/real/**/*.test.ts'],
          testTimeout: 2_700_000,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
