import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOW = /(e2e.(weeks|model|oneRepertoire|demo|uploads|faults|turns)|coach.lesson)\.test/;

/** Vitest starts the largest files first. These are short to read and long to run, and would end the run on one core. */
class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}

export default defineConfig({
  test: {
    // Most tests wait for a program that they have started.
    maxWorkers: 5,
    sequence: { sequencer: SlowFirst },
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
          // Every core is busy, so V8's helper threads only add work.
          execArgv: ['--single-threaded'],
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
