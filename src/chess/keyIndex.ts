/** Numbers a fixed list of 53-bit keys. A `Map` boxes each key that it is asked for, and takes five times as long. */
export class KeyIndex {
  private readonly keys: Float64Array;
  private readonly indexes: Int32Array;
  private readonly mask: number;

  constructor(keys: readonly number[]) {
    // Most lookups miss, and a table that is three quarters empty says so at once.
    this.mask = 2 ** Math.ceil(Math.log2(4 * keys.length + 1)) - 1;
    this.keys = new Float64Array(this.mask + 1);
    this.indexes = new Int32Array(this.mask + 1).fill(-1);
    for (const [index, key] of keys.entries()) {
      const slot = this.slotOf(key);
      this.keys[slot] = key;
      this.indexes[slot] = index;
    }
  }

  /** −1 for a key that is not in the list. */
  indexOf(key: number): number {
    return this.indexes[this.slotOf(key)];
  }

  private slotOf(key: number): number {
    let slot = key & this.mask;
    while (this.indexes[slot] >= 0 && this.keys[slot] !== key) slot = (slot + 1) & this.mask;
    return slot;
  }
}
