/** A map that drops its oldest entry to make room. */
export class LatestMap<Key, Value> extends Map<Key, Value> {
  constructor(private readonly capacity: number) {
    super();
  }

  override set(key: Key, value: Value): this {
    super.set(key, value);
    const [oldest] = this.keys();
    if (this.size > this.capacity) this.delete(oldest);
    return this;
  }
}
