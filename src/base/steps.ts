/** A long computation that yields wherever it may be interrupted. It knows no clock: whoever runs it decides. */
export type Steps<T> = Generator<void, T, void>;

/** For a caller that keeps nobody waiting, or has little to compute. */
export function atOnce<T>(steps: Steps<T>): T {
  let next = steps.next();
  while (!next.done) next = steps.next();
  return next.value;
}

/** `flatMap`, with a step for each item. */
export function* flatMapSteps<T, U>(items: Iterable<T>, make: (item: T) => U | readonly U[]): Steps<U[]> {
  const made: U[] = [];
  for (const item of items) {
    made.push(...[item].flatMap(make));
    yield;
  }
  return made;
}

/** One step of a longer computation. */
export function* step<T>(make: () => T): Steps<T> {
  const made = make();
  yield;
  return made;
}
