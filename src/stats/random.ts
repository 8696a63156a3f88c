/** Uniform on [0, 1). */
export type Random = () => number;

/** Murmur3's finaliser: every input bit moves about half of the output bits. */
export function scramble(word: number): number {
  let x = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return (x ^ (x >>> 16)) >>> 0;
}

export function seededRandom(seed: number): Random {
  let state = scramble(seed);
  return (): number => {
    state = (state + 0x9e3779b9) | 0;
    return scramble(state) / 2 ** 32;
  };
}

/** 32 well-mixed bits, the same on every machine. */
export function hashText(text: string, seed: number = 0): number {
  let hash = scramble(seed + 1);
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return scramble(hash);
}

/** Box-Muller. */
export function drawNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function drawWeighted<T>(random: Random, items: readonly T[], weight: (item: T) => number): T {
  const weights = items.map(weight);
  let rest = random() * weights.reduce((a, b) => a + b, 0);
  for (const [i, item] of items.entries()) {
    rest -= weights[i];
    if (rest < 0) return item;
  }
  return items[items.length - 1];
}
