// Loaded before the program, so that a test can wait out a deadline. Timers of up to a minute keep their length.
const realSetTimeout = setTimeout;
const scale = Number(process.env.TEST_MINUTE_MS) / 60_000;

globalThis.setTimeout = (action, ms, ...given) =>
  realSetTimeout(action, ms > 60_000 ? ms * scale : ms, ...given);
