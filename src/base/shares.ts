/** Divides time evenly between those who want it at once. */
export class Shares<Party> {
  /** How much more than an even share each has had. Below zero, they are owed time. */
  private readonly excessMs: Map<Party, number> = new Map();

  excessOf(party: Party): number {
    return this.excessMs.get(party) ?? 0;
  }

  /** `party` has had `ms`, while `others` waited. */
  charge(party: Party, ms: number, others: Iterable<Party>): void {
    const present = new Set([party, ...others]);
    for (const each of new Set([...present, ...this.excessMs.keys()])) {
      const excessMs = this.excessOf(each) + (each === party ? ms : 0) - ms / present.size;
      // Nobody saves up time by staying away.
      if (present.has(each) || excessMs > 0) this.excessMs.set(each, excessMs);
      else this.excessMs.delete(each);
    }
  }

  clear(): void {
    this.excessMs.clear();
  }
}
