// Loaded before the program, so that a test can start it just before a weekly post is due.
const RealDate = Date;
const shiftMs = Number(process.env.TEST_START_MS) - RealDate.now();

globalThis.Date = class extends RealDate {
  constructor(...parts) {
    super(...(parts.length === 0 ? [RealDate.now() + shiftMs] : parts));
  }

  static now() {
    return RealDate.now() + shiftMs;
  }

  static [Symbol.hasInstance](value) {
    return value instanceof RealDate;
  }
};
