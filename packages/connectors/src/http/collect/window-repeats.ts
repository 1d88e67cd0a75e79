import { hash } from 'node:crypto';
import { keyAmong } from '@penstock/engine/runtime';
import { type JsonObject, plural, quoteList } from '@penstock/model';
import { type Part, rowsOfPart } from '../../reading/row-sink.ts';
import { type Dropped, NO_KEY } from '../paging/drift.ts';
import type { Ending } from '../paging/endings.ts';
import { contentOf, HashSet } from '../paging/keys.ts';
import type { Step } from './collect.ts';
import type { RequestWindow } from './windows.ts';

type RowHash = [number, number];

/** A part of the window that is being read. */
interface Pending {
  hashes: RowHash[];
  repeats: number[];
  /** Repeats that are kept, since they may be meant. */
  doubtful: number;
  dropped: Dropped;
}

function hashOf(row: JsonObject): RowHash {
  const bytes = hash('sha256', contentOf(row), 'buffer');
  return [bytes.readUIntBE(0, 6) + 1, bytes.readUIntBE(6, 6) + 1];
}

const joined = (dropped: Dropped, repeats: number[]): Dropped =>
  dropped === 'all' ? dropped : [...new Set([...dropped, ...repeats])];

/**
 * Leaves out the rows that an earlier window of the same driving row gave alike. Without a stated key, that takes an id
 * and a time on the window's edge, since a report may give one product the same figures for two days.
 */
export class WindowRepeats {
  /** A row has come if both of its hashes have. One alone would mistake a row among millions. */
  private readonly seen = [new HashSet(), new HashSet()] as const;
  private pending: Pending[] = [];
  private key: readonly string[] | undefined;
  private isFirst = true;

  constructor(private readonly statedKey: readonly string[] | undefined) {}

  /** The step, with those rows among the ones that stay out. Steps come in the order of their rows. */
  async apply(step: Step): Promise<Step> {
    const part = step.part && (await this.add(step.part, step.asked));
    const latest = this.pending.slice(this.pending.length - (step.revised?.length ?? 0));
    for (const [index, pending] of latest.entries())
      pending.dropped = joined(step.revised?.[index] ?? [], pending.repeats);
    const doubtful = step.paging || step.error ? this.endWindow() : 0;
    const isInDoubt = doubtful > 0 && step.paging && !step.paging.ending.inDoubt;
    const paging = isInDoubt && step.paging ? { ...step.paging, ending: this.doubtAbout(doubtful) } : step.paging;
    return { ...step, part, paging, revised: step.revised && latest.map(({ dropped }) => dropped) };
  }

  private async add(part: Part, window: RequestWindow | undefined): Promise<Part> {
    const isOnlyWindow = this.isFirst && window?.end === window?.range.end;
    const rows = isOnlyWindow || this.key?.length === 0 ? [] : await rowsOfPart(part);
    if (rows[0]) this.key ??= keyAmong(Object.keys(rows[0]), this.statedKey);
    const hashes = this.key?.length ? rows.map(hashOf) : [];
    const alike = hashes.flatMap(([a, b], place) => (this.seen[0].has(a) && this.seen[1].has(b) ? place : []));
    const repeats = alike.filter((place) => this.statedKey || window?.range.isOnStart(window, rows[place] ?? null));
    const repeated = [...new Set([...(part.repeated ?? []), ...repeats])];
    this.pending.push({ hashes, repeats, doubtful: alike.length - repeats.length, dropped: repeated });
    return { ...part, repeated };
  }

  private doubtAbout(rows: number): Ending {
    const key = [...(this.key ?? [])];
    return {
      why: `it gave ${plural(rows, 'row')} that an earlier window gave too, with the same ${quoteList(key)} and values`,
      remedy:
        'Check that the server heeds $window, and window.format. Set key to keep such rows once, or set it to [] if each window counts for itself',
      ground: 'repeat',
      inDoubt: true,
      fixes: [{ label: 'Keep such rows once', set: { key } }, NO_KEY],
    };
  }

  /** Gives the number of its doubtful rows. */
  private endWindow(): number {
    let count = 0;
    this.isFirst = false;
    for (const { hashes, dropped, doubtful } of this.pending.splice(0)) {
      if (dropped === 'all') continue;
      count += doubtful;
      const left = new Set(dropped);
      for (const [a, b] of hashes.filter((_, place) => !left.has(place))) {
        this.seen[0].add(a);
        this.seen[1].add(b);
      }
    }
    return count;
  }
}
