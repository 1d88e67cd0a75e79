import { hash } from 'node:crypto';
import type { JsonObject } from '@penstock/model';
import { type Part, rowsOfPart } from '../../reading/row-sink.ts';
import type { Dropped } from '../paging/drift.ts';
import { contentOf, HashSet } from '../paging/keys.ts';
import type { Step } from './collect.ts';

type RowHash = [number, number];

/** A part of the window that is being read. */
interface Pending {
  hashes: RowHash[];
  repeats: number[];
  dropped: Dropped;
}

function hashOf(row: JsonObject): RowHash {
  const bytes = hash('sha256', contentOf(row), 'buffer');
  return [bytes.readUIntBE(0, 6) + 1, bytes.readUIntBE(6, 6) + 1];
}

const joined = (dropped: Dropped, repeats: number[]): Dropped =>
  dropped === 'all' ? dropped : [...new Set([...dropped, ...repeats])];

/** Leaves out the rows that an earlier window of the same driving row gave alike. */
export class WindowRepeats {
  /** A row has come if both of its hashes have. One alone would mistake a row among millions. */
  private readonly seen = [new HashSet(), new HashSet()] as const;
  private pending: Pending[] = [];

  /** The step, with those rows among the ones that stay out. Steps come in the order of their rows. */
  async apply(step: Step): Promise<Step> {
    const part = step.part && (await this.add(step.part));
    const latest = this.pending.slice(this.pending.length - (step.revised?.length ?? 0));
    for (const [index, pending] of latest.entries())
      pending.dropped = joined(step.revised?.[index] ?? [], pending.repeats);
    if (step.paging || step.error) this.endWindow();
    return { ...step, part, revised: step.revised && latest.map(({ dropped }) => dropped) };
  }

  private async add(part: Part): Promise<Part> {
    const hashes = (await rowsOfPart(part)).map(hashOf);
    const repeats = hashes.flatMap(([a, b], place) => (this.seen[0].has(a) && this.seen[1].has(b) ? place : []));
    const repeated = [...new Set([...(part.repeated ?? []), ...repeats])];
    this.pending.push({ hashes, repeats, dropped: repeated });
    return { ...part, repeated };
  }

  private endWindow(): void {
    for (const { hashes, dropped } of this.pending.splice(0)) {
      if (dropped === 'all') continue;
      const left = new Set(dropped);
      for (const [a, b] of hashes.filter((_, place) => !left.has(place))) {
        this.seen[0].add(a);
        this.seen[1].add(b);
      }
    }
  }
}
