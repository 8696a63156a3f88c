// Loaded before the program, so that a test can start it just before a weekly post is due.
const RealDate = Date;
let shiftMs = 0;

export function setClock(nowMs = RealDate.now()) {
  shiftMs = Number(nowMs) - RealDate.now();
}

setClock(process.env.TEST_START_MS);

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
