import { catalog } from '@penstock/connectors';
import {
  isJsonObject,
  type ModelDocument,
  type NodeDocument,
  type PipeDocument,
  renamedNodes,
  withNodeId,
} from '@penstock/model';
import { isSame } from './shape.ts';
import { patched } from './values.ts';

export interface Merge {
  document: ModelDocument;
  /** False if the change overwrote something that had been changed in another way. */
  isClean: boolean;
}

/** One value in the version that a change was made on, with that change, and as it stands now. */
interface Versions<Value> {
  base: Value;
  changed: Value;
  now: Value;
}

const mapVersions = <From, To>({ base, changed, now }: Versions<From>, map: (value: From) => To): Versions<To> => ({
  base: map(base),
  changed: map(changed),
  now: map(now),
});

const withoutPosition = (node: NodeDocument | undefined) => node && patched(node, { position: undefined });

class Merger {
  isClean = true;

  value({ base, changed, now }: Versions<unknown>): unknown {
    if (isSame(base, changed) || isSame(changed, now)) return now;
    if (isSame(base, now)) return changed;
    if (isJsonObject(base) && isJsonObject(changed) && isJsonObject(now)) {
      const fields = mapVersions({ base, changed, now }, (object) => new Map<string, unknown>(Object.entries(object)));
      return Object.fromEntries(this.entries(fields, (field) => this.value(field)));
    }
    if (Array.isArray(base) && Array.isArray(changed) && Array.isArray(now)) {
      if (base.length === changed.length && base.length === now.length)
        return now.map((item, at) => this.value({ base: base[at], changed: changed[at], now: item }));
    }
    this.isClean = false;
    return changed;
  }

  /** Where a node stands is no reason to refuse a change to it. */
  node(versions: Versions<NodeDocument | undefined>): unknown {
    const node = this.value(mapVersions(versions, withoutPosition));
    const { base, changed, now } = mapVersions(versions, (one) => one?.position);
    return isJsonObject(node) ? patched(node, { position: isSame(base, now) ? changed : (now ?? changed) }) : node;
  }

  /** In the order that they have now, with new ones at the places that the change gave them. */
  entries<Item>(maps: Versions<Map<string, Item>>, merge: (item: Versions<Item | undefined>) => unknown) {
    const keys = [...maps.now.keys()];
    for (const [at, key] of [...maps.changed.keys()].entries()) if (!maps.now.has(key)) keys.splice(at, 0, key);
    return keys.flatMap((key) => {
      const item = mapVersions(maps, (map) => map.get(key));
      const merged = item.base === item.changed ? item.now : merge(item);
      return merged === undefined ? [] : [[key, merged as Item] as const];
    });
  }
}

/** The versions with each node under the id that it ends up with, so that its edits meet. */
function withSameIds(versions: Versions<ModelDocument>, merger: Merger): Versions<ModelDocument> {
  const [byChange, since] = [versions.changed, versions.now].map(({ nodes }) =>
    renamedNodes(versions.base.nodes, nodes),
  ) as [Map<string, string>, Map<string, string>];
  let result = versions;
  for (const [id, wanted] of new Map([...since, ...byChange])) {
    const ids = { base: id, changed: byChange.get(id) ?? id, now: since.get(id) ?? id };
    merger.value(ids);
    const renamed = (side: keyof typeof ids) => {
      if (ids[side] === wanted) return result[side];
      if (!result[side].nodes.some((node) => node.id === wanted))
        return withNodeId(result[side], catalog, ids[side], wanted);
      merger.isClean = false;
      return result[side];
    };
    result = { base: renamed('base'), changed: renamed('changed'), now: renamed('now') };
  }
  return result;
}

const pipesByEnds = ({ pipes = [] }: ModelDocument) =>
  pipes.reduce((found, pipe) => {
    let key = JSON.stringify([pipe.from, pipe.to]);
    while (found.has(key)) key += '+';
    return found.set(key, pipe);
  }, new Map<string, PipeDocument>());

function loosePipes({ nodes, pipes = [] }: ModelDocument): number {
  const ids = new Set(nodes.map(({ id }) => id));
  return pipes.filter(({ from, to }) => !ids.has(from) || !ids.has(to)).length;
}

/** Makes the change from `base` to `changed` in a model that has had other edits since. */
export function mergeChange(given: Versions<ModelDocument>): Merge {
  if (given.base === given.now) return { document: given.changed, isClean: true };
  const merger = new Merger();
  const versions = withSameIds(given, merger);
  const head = merger.value(mapVersions(versions, (model) => patched(model, { nodes: undefined, pipes: undefined })));
  const byId = mapVersions(versions, ({ nodes }) => new Map(nodes.map((node) => [node.id, node])));
  const nodes = merger.entries(byId, (node) => merger.node(node)).map(([, node]) => node);
  const pipes = merger
    .entries(mapVersions(versions, pipesByEnds), (pipe) => merger.value(pipe))
    .map(([, pipe]) => pipe);
  const document = patched(head as ModelDocument, {
    nodes,
    pipes: pipes.length || given.now.pipes ? pipes : undefined,
  });
  const isWhole = loosePipes(document) <= loosePipes(given.changed) + loosePipes(given.now);
  return { document, isClean: merger.isClean && isWhole };
}
