import { catalog } from '@penstock/connectors';
import {
  findCycle,
  hasSetting,
  type ModelDocument,
  type NodeDocument,
  type Pipe,
  type PipeDocument,
  pipeName,
  RESERVED_SOURCES,
  referencesOfField,
  templateFields,
} from '@penstock/model';
import { asPipeName, freeName } from './names.ts';
import { findNode, updateNode } from './nodes.ts';
import { quoteSqlName } from './sql.ts';
import { patched } from './values.ts';

/** A pipe with its kind and name settled, and its place in the document. */
export type PlacedPipe = Pipe & { index: number };

export function settledPipes(document: ModelDocument): PlacedPipe[] {
  const types = new Map(document.nodes.map((node) => [node.id, catalog.find(node)]));
  return (document.pipes ?? []).map((pipe, index) => ({
    ...pipe,
    kind: pipe.kind ?? 'push',
    name: pipeName(pipe, types.get(pipe.to)),
    index,
  }));
}

/** The pipes that bring rows into a node. */
export const enteringPipes = (document: ModelDocument, id: string): PlacedPipe[] =>
  settledPipes(document).filter(({ to, kind }) => to === id && kind !== 'after');

/** Whether the node has a `query` that reads its pipes as tables. */
export function queriesPipes(node: NodeDocument | undefined): boolean {
  const definition = catalog.find(node);
  return definition?.inputs.asTables === true && hasSetting(definition, 'query');
}

/** Why no pipe can go from one node to another, if none can. */
export function refusalOf(document: ModelDocument, from: string, to: string): string | undefined {
  if (from === to) return 'A node cannot feed itself: that would make a cycle.';
  const pipes = document.pipes ?? [];
  if (pipes.some((pipe) => pipe.from === from && pipe.to === to)) return `A pipe already goes from ${from} to ${to}.`;
  const cycle = findCycle([...pipes, { from, to }]);
  return cycle && `That pipe would make a cycle: ${cycle.join(' → ')}. Each node waits for the nodes that feed it.`;
}

function kindFor(document: ModelDocument, to: string): Pipe['kind'] {
  const { push = 'optional', lookup = true } = catalog.find(findNode(document, to))?.inputs ?? {};
  const isDriven = enteringPipes(document, to).some(({ kind }) => kind === 'push');
  if (push === 'many' || (push !== 'none' && !isDriven)) return 'push';
  return lookup ? 'lookup' : 'after';
}

/** The names that references read in a node without a pipe. A pipe of such a name would take them over. */
export function reservedNames(node: NodeDocument | undefined): string[] {
  const own = (node && catalog.find(node)?.ownSources?.(node)) ?? [];
  return [...RESERVED_SOURCES, ...own.map(({ source }) => source)];
}

/** A name for a new pipe: one that the node's references already wait for, else "in", else its source's. */
export function nameFor(document: ModelDocument, from: string, to: string, kind: Pipe['kind']): string {
  const target = findNode(document, to);
  const taken = [...reservedNames(target), ...enteringPipes(document, to).map(({ name }) => name)];
  if (!target || catalog.of(target).inputs.asTables) return freeName(from, taken);
  const awaited = templateFields(target, catalog)
    .flatMap(referencesOfField)
    .map(({ source }) => source)
    .filter((source) => !taken.includes(source));
  const own = asPipeName(from);
  if (awaited.includes(own)) return own;
  const usual = pipeName({ from }, catalog.of(target));
  return awaited[0] ?? freeName(kind === 'push' && !taken.includes(usual) ? usual : own, taken);
}

/** Adds a pipe with a kind and name that suit the node it enters. */
export function connect(
  document: ModelDocument,
  from: string,
  to: string,
  kind = kindFor(document, to),
): ModelDocument {
  const target = findNode(document, to);
  const name = kind === 'after' ? undefined : nameFor(document, from, to, kind);
  const pipe = patched<PipeDocument>(
    { from, to },
    {
      kind: kind === 'push' ? undefined : kind,
      name: name === pipeName({ from }, catalog.find(target)) ? undefined : name,
    },
  );
  const wired = { ...document, pipes: [...(document.pipes ?? []), pipe] };
  const needsQuery = queriesPipes(target) && !target?.query && name !== undefined;
  return needsQuery ? updateNode(wired, to, { query: `SELECT *\nFROM ${quoteSqlName(name)}` }) : wired;
}

export function updatePipe(document: ModelDocument, index: number, settings: Partial<PipeDocument>): ModelDocument {
  return { ...document, pipes: document.pipes?.map((pipe, at) => (at === index ? patched(pipe, settings) : pipe)) };
}

/** Changes a pipe's kind, and drops or mends what the new kind cannot have. `match` is for a lookup that has none. */
export function setPipeKind(
  document: ModelDocument,
  index: number,
  kind: Pipe['kind'],
  match?: Pipe['match'],
): ModelDocument {
  const pipe = settledPipes(document)[index];
  if (!pipe) return document;
  const clashes = enteringPipes(document, pipe.to).some((other) => other.index !== index && other.name === pipe.name);
  return updatePipe(document, index, {
    kind: kind === 'push' ? undefined : kind,
    match: kind === 'lookup' ? (pipe.match ?? match) : undefined,
    ...(clashes && kind !== 'after' && { name: nameFor(document, pipe.from, pipe.to, kind) }),
  });
}
