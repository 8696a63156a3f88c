import fc from 'fast-check';
import { anyBytes, anyText } from '../test/support/fuzz.js';
import { read } from '../test/support/games.js';
import { report } from './report.js';

const [seconds = 120, seed = Date.now() % 1e9] = process.argv.slice(2).map(Number);

/** Each is a run of something that a careless parser would scan again and again. */
const FLOODS = [
  ...'{(["\\;%$1.*\r',
  '[a "',
  '[Event "x"]\n',
  '1. e4 {\n[Event "x"]\n',
  '{}',
  '{"a":',
  '{"a":1}',
  '1-0 ',
  '* ',
  'e4 ',
  '{"games":[',
];

async function msToRead(text) {
  const startMs = performance.now();
  await read(text);
  return performance.now() - startMs;
}

for (const start of ['', '1. e4 ', '{"id":"x"}\n']) {
  for (const flood of FLOODS) {
    const [short, long] = [
      await msToRead(start + flood.repeat(1e5 / flood.length)),
      await msToRead(start + flood.repeat(1e6 / flood.length)),
    ];
    // Below a quarter of a second, the ratio is noise.
    if (long > 250)
      report(
        `Time for ten times as much ${JSON.stringify(start + flood)}`,
        `${(long / short).toFixed(1)} ×`,
        'under 25 ×',
        long < 25 * short,
      );
  }
}

for (const [name, property] of Object.entries({ anyText, anyBytes })) {
  const outcome = await fc.check(property, {
    seed,
    numRuns: 1e9,
    interruptAfterTimeLimit: 500 * seconds,
    timeout: 5000,
  });
  report(
    `${name}, seed ${seed}: inputs without a crash or a hang`,
    String(outcome.numRuns),
    'all',
    !outcome.failed,
  );
  if (outcome.failed) console.log(JSON.stringify(outcome.counterexample), outcome.errorInstance);
}
