import path from 'node:path';
import { isIncremental, type ModelNode, nodesAbove, PenstockError, storesRows, writeOf } from '@penstock/model';
import { keepRows, placesIn, sizeOf } from '@penstock/tables';
import { nodeFolder } from '@penstock/workspace';
import { hashParts } from '../hash.ts';
import type { Collected } from '../incremental/select.ts';
import type { Built, Input, RunContext } from '../run/context.ts';
import type { Finished } from '../run/node-run.ts';
import type { Destination } from './destinations.ts';

/** A table as one destination is to get it. */
export interface View extends Built {
  incomplete?: string | undefined;
  /** Why it lacks rows that no later run could bring either. */
  lost?: string | undefined;
  warnings?: string[];
}

interface Flow {
  finished(nodeId: string): Promise<Finished | undefined> | undefined;
  /** Runs a node once more, on other inputs and under another name. It delivers nothing. */
  repeat(node: ModelNode, entering: Input[], name: string): Promise<View>;
}

/**
 * An incremental source gives the rows that any destination lacks. One that lacks fewer gets what the nodes between
 * make of just those.
 */
export class Narrowing {
  private readonly views = new Map<string, Promise<View>>();

  constructor(
    private readonly run: RunContext,
    private readonly flow: Flow,
  ) {}

  inputs(entering: Input[], destination: Destination): Promise<(Input & View)[]> {
    return Promise.all(
      entering.map(async (input) =>
        input.pipe.kind === 'after' ? input : { pipe: input.pipe, ...(await this.view(input.pipe.from, destination)) },
      ),
    );
  }

  /** False for one that was added or moved after the run had collected its rows. */
  async hasRowsFor({ sources, state }: Destination): Promise<boolean> {
    const collected = await Promise.all(sources.map(({ id }) => this.flow.finished(id)));
    return collected.every((source) => !source?.marks || state.id in source.marks.destinations);
  }

  private async view(id: string, destination: Destination): Promise<View> {
    const node = this.run.model.nodes.find((each) => each.id === id);
    const own = await this.flow.finished(id);
    if (!node || !own) throw new Error(`The node "${id}" has no table.`);
    const whole = { table: own.table, hash: own.hash };
    if (isIncremental(node)) return own.marks ? this.rowsLacked(id, whole, own.marks, destination) : whole;
    const entering = await this.inputs(own.entering, destination);
    const lost = entering.find((input) => input.lost)?.lost;
    if (entering.every(({ hash }, index) => hash === own.entering[index]?.hash)) return { ...whole, lost };
    const pushed = entering.find(({ pipe }) => pipe.kind === 'push');
    const definition = this.run.model.catalog.of(node);
    if (pushed && storesRows(definition)) return pushed;
    const itself = this.run.destinations.of(id);
    if (itself && definition.role === 'source' && writeOf(node, this.run.model)?.effect === 'append') {
      if (!(await this.lacksMore(destination, itself))) return whole;
      const reason = `it lacks the replies that "${id}" had in earlier runs, which are not kept. If its request only reads, set readOnly on it and run with --full`;
      return { ...whole, lost: reason };
    }
    const name = hashParts(
      id,
      entering.map(({ hash }) => hash),
    );
    const view = await this.once(name, () => this.flow.repeat(node, entering, name));
    const warnings = [view, ...entering].flatMap(({ warnings = [] }) => warnings);
    return {
      ...view,
      warnings,
      lost,
      incomplete: [view, ...entering].find(({ incomplete }) => incomplete)?.incomplete,
    };
  }

  private async rowsLacked(
    id: string,
    whole: Built,
    { kept, destinations }: Collected,
    { state }: Destination,
  ): Promise<View> {
    const rows = destinations[state.id]?.rows;
    if (!rows) {
      throw new PenstockError(
        `This run collected the rows of "${id}" for another destination, and a later run has taken its place. Put the node back as it was, or dismiss this run and start a new one, which sends this destination all rows.`,
      );
    }
    if (sizeOf(rows) === sizeOf(kept)) return whole;
    const hash = hashParts(whole.hash, rows);
    return this.once(hash, async () => {
      const lacked = placesIn(rows);
      function* places(): Generator<number> {
        let [place, next] = [0, lacked.next().value];
        for (const fetched of placesIn(kept)) {
          if (fetched === next) {
            yield place;
            next = lacked.next().value;
          }
          place++;
        }
      }
      const dir = path.join(nodeFolder(this.run.folder, hash), 'table');
      return { table: await keepRows(whole.table, dir, places(), this.run.stop), hash };
    });
  }

  private async lacksMore(destination: Destination, than: Destination): Promise<boolean> {
    for (const { id } of nodesAbove(than.node?.id ?? '', this.run.model).filter(isIncremental)) {
      const rowsOf = (await this.flow.finished(id))?.marks?.destinations ?? {};
      const given = new Set(placesIn(rowsOf[than.state.id]?.rows ?? []));
      for (const place of placesIn(rowsOf[destination.state.id]?.rows ?? [])) if (!given.has(place)) return true;
    }
    return false;
  }

  private once(name: string, make: () => Promise<View>): Promise<View> {
    const view = this.views.get(name) ?? make();
    this.views.set(name, view);
    return view;
  }
}
