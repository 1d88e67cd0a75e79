import path from 'node:path';
import { canonicalJson, type Json } from '@penstock/model';
import { withLock } from './lock.ts';
import { modelKey } from './runs/layout.ts';
import { readStored, writeStored } from './stored.ts';

interface Shown {
  key: string;
  nodeId: string;
  /** The first request or the parameters, in words and masked. */
  scope: string;
  /** Null while rows have been delivered by incomplete runs only. */
  value: Json;
  /** When the run that set it started. */
  updatedAt: string;
}

/** How far one destination has come with one first request of an incremental source. It only saves fetching. */
export interface Mark extends Shown {
  /** The same for requests that differ in their page size alone. */
  selection: string;
  /** Where it began. Rows below that were never asked for. */
  start: Json;
  /** The destination has all rows below `floor`, and those that this inherited mark has seen. */
  inherits?: { key: string; floor: Json } | undefined;
}

/** A mark of version 1, which was one for all destinations. */
export interface InheritedMark extends Shown {
  /** Delivered rows that the next run will be sent again: the hash of each, and its value of the field. */
  seen: [hash: string, value: Json][];
}

/** What is remembered of a place that rows go to. */
export interface DestinationState {
  /** Names its folder. */
  id: string;
  /** A hash of where the rows really go. */
  address: string;
  /** The node that last wrote there, and those that fed it: they tell two exporters of one address apart. */
  nodeId: string;
  feeders: string[];
  /** The attempt at which it last started over, and that at which its open delivery began. */
  epoch: number;
  since: number;
  /** Differs once its table has been made anew. */
  instance?: string | undefined;
  /** Every column that it has been given. */
  columns: string[];
  /** The files that incremental rows were added to, where the path depends on the row. */
  files?: string[] | undefined;
  /** It has the record of a sync. */
  keepsInStep?: boolean | undefined;
  /** It was there when the inherited marks were set. */
  inherits: boolean;
  marks: Mark[];
  /** Files in its folder with the hashes of the incremental rows that it has had. */
  seen: { file: string; run: number; without: string[] }[];
  /** Where it stood before the last run that moved it, which goes back there when it is resumed. */
  before?: { run: number; since: number; marks: Mark[] } | undefined;
}

export interface Marks {
  version: 2;
  destinations: DestinationState[];
  inherited: InheritedMark[];
}

const readMarks = async (file: string): Promise<Marks> =>
  (await readStored<Marks>(file, 2, 'marks')) ?? { version: 2, destinations: [], inherited: [] };

/** A run of version 1 kept a copy of the marks that it began with. */
export const marksOfRun = async (run: string): Promise<InheritedMark[]> =>
  (await readMarks(path.join(run, 'marks.json'))).inherited;

export class MarkStore {
  constructor(private readonly workspace: string) {}

  read(model: string): Promise<Marks> {
    return readMarks(this.file(model));
  }

  /** Each mark once, as the last run to move it left it. */
  async list(model: string): Promise<Shown[]> {
    const { destinations, inherited } = await this.read(model);
    const marks = destinations.flatMap(({ marks }) => marks).sort((a, b) => a.updatedAt.localeCompare(b.updatedAt));
    const taken = new Set(marks.map(({ inherits }) => inherits?.key));
    const latest = new Map(marks.map((mark) => [mark.selection, mark]));
    return [...inherited.filter(({ key }) => !taken.has(key)), ...latest.values()].map(
      ({ key, nodeId, scope, value, updatedAt }) => ({ key, nodeId, scope, value, updatedAt }),
    );
  }

  /** Forgets one mark, or all of a model, and the rows that came under it: the next run delivers them again. */
  reset(model: string, key?: string): Promise<void> {
    return this.change(model, (all) => {
      const marks = all.destinations.flatMap(({ marks }) => marks);
      const selection = marks.find((mark) => mark.key === key)?.selection;
      const gone = marks.filter((mark) => key === undefined || mark.selection === selection);
      const keys = new Set([key, ...gone.flatMap((mark) => [mark.key, mark.inherits?.key])]);
      all.inherited = all.inherited.filter((mark) => key !== undefined && !keys.has(mark.key));
      for (const destination of all.destinations) {
        for (const state of destination.before ? [destination, destination.before] : [destination])
          state.marks = state.marks.filter((mark) => !keys.has(mark.key));
        if (key === undefined) destination.seen = [];
        for (const { without } of destination.seen) without.push(...new Set(gone.map((mark) => mark.key)));
      }
    });
  }

  /** `edit` changes the marks in place, while no other process does. */
  change(model: string, edit: (marks: Marks) => void | Promise<void>): Promise<void> {
    const file = this.file(model);
    return withLock(`${file}.lock`, async () => {
      const marks = await readMarks(file);
      const before = canonicalJson(marks);
      await edit(marks);
      if (canonicalJson(marks) !== before) await writeStored(file, marks);
    });
  }

  /** Holds a folder for each of the model's destinations. */
  deliveriesFolder(model: string): string {
    return path.join(this.workspace, 'deliveries', modelKey(model));
  }

  private file(model: string): string {
    return path.join(this.workspace, 'marks', `${modelKey(model)}.json`);
  }
}
