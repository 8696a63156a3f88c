/** Numbers 53-bit keys in the order of their arrival. A `Map` boxes each key that it is asked for, and takes five times as long. */
export class KeyIndex {
  size: number = 0;
  private keys: Float64Array = new Float64Array(16);
  private indexes: Int32Array = new Int32Array(16).fill(-1);

  /** −1 for a key that has not been added. */
  indexOf(key: number): number {
    return this.indexes[this.slotOf(key)];
  }

  /** Returns its number, whether it is new or not. */
  add(key: number): number {
    // Most lookups miss, and a table that is mostly empty says so at once.
    if (3 * this.size > this.keys.length) this.grow();
    const slot = this.slotOf(key);
    this.keys[slot] = key;
    if (this.indexes[slot] < 0) this.indexes[slot] = this.size++;
    return this.indexes[slot];
  }

  private slotOf(key: number): number {
    const mask = this.keys.length - 1;
    let slot = key & mask;
    while (this.indexes[slot] >= 0 && this.keys[slot] !== key) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const { keys, indexes } = this;
    this.keys = new Float64Array(2 * keys.length);
    this.indexes = new Int32Array(2 * keys.length).fill(-1);
    for (let old = 0; old < keys.length; old++) {
      if (indexes[old] < 0) continue;
      const slot = this.slotOf(keys[old]);
      this.keys[slot] = keys[old];
      this.indexes[slot] = indexes[old];
    }
  }
}
