import { canonicalJson, isJsonObject, type JsonObject, textOf, valueAt } from '@penstock/model';

/** Undefined for a row that has no value there. */
export function keyOfRow(row: JsonObject, key: readonly string[]): string | undefined {
  const values = key.map((name) => valueAt(row, name) ?? null);
  return values.some((value) => value !== null && value !== '') ? values.map(textOf).join('\t') : undefined;
}

/** The same for rows that are equal in every column, though each page of a text format is typed on its own. */
export function contentOf(row: JsonObject): string {
  const cells = Object.entries(row).filter(([, value]) => value !== null && value !== '');
  const plain = cells.map(([name, value]) => [
    name,
    isJsonObject(value) || Array.isArray(value) ? value : textOf(value),
  ]);
  return canonicalJson(Object.fromEntries(plain));
}

/** Holds millions of hashes in 16 to 32 bytes each, where a Set would take several times that, and stop at 2^24. */
export class HashSet {
  private slots = new Float64Array(64);
  private size = 0;

  has(hash: number): boolean {
    return this.slots[this.slotOf(hash)] === hash;
  }

  /** False if it was there already. A hash is a whole number above 0. */
  add(hash: number): boolean {
    const { slots } = this;
    const at = this.slotOf(hash);
    if (slots[at] === hash) return false;
    slots[at] = hash;
    if (++this.size * 2 > slots.length) {
      this.slots = new Float64Array(slots.length * 2);
      this.size = 0;
      for (const kept of slots) if (kept !== 0) this.add(kept);
    }
    return true;
  }

  private slotOf(hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let at = hash & mask;
    while (slots[at] !== 0 && slots[at] !== hash) at = (at + 1) & mask;
    return at;
  }
}
