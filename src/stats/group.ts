/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function countEach<K>(keys: Iterable<K>): Map<K, number> {
  const counts = new Map<K, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Highest first; ties keep their order. */
export function rankBy<T>(items: Iterable<T>, score: (item: T) => number): T[] {
  return Array.from(items, (item) => ({ item, score: score(item) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** The distinct values, commonest first. */
export function byFrequency<K>(keys: Iterable<K>): K[] {
  return rankBy(countEach(keys), ([, count]) => count).map(([key]) => key);
}

export function range(length: number): number[] {
  const values: number[] = [];
  while (values.length < length) values.push(values.length);
  return values;
}

/** The first item with each key. */
export function distinctBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): T[] {
  return Array.from(groupBy(items, keyOf).values(), ([first]) => first);
}
