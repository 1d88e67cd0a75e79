import type { Resolve } from '@penstock/model';
import { canonicalJson, type IncrementalSource, type JsonObject, referencesOfNode } from '@penstock/model';
import type { InheritedMark } from '@penstock/workspace';
import { hashParts } from '../hash.ts';
import type { RunContext } from '../run/context.ts';
import type { MarkIdentity, Whole } from './identity.ts';

// How version 1 named its marks and their rows. It must stay as it is, whatever becomes of the rules that it once shared.

export interface Inheritance {
  /** What version 1 knew a request by. */
  identity(resolve: Resolve, whole: Whole): string;
  /** Whether a mark's label shows that it was kept for this request under another spelling. */
  isAlike?(label: string, identity: MarkIdentity): boolean;
}

/** Finds the mark that version 1 kept for a request, also if the node has been renamed, or got a new page size or token. */
export function inheritanceOf(
  node: IncrementalSource,
  run: Pick<RunContext, 'model' | 'params' | 'runtimeOf'>,
  all: InheritedMark[],
) {
  const { model, params } = run;
  const marks = all.filter(({ nodeId }) => nodeId === node.id || !model.nodes.some(({ id }) => id === nodeId));
  const inheritance = marks.length > 0 ? run.runtimeOf(node).inheritance?.(node, run) : undefined;
  if (!inheritance) return () => undefined;
  const byKey = new Map(marks.map((mark) => [mark.key, mark]));
  const ids = [...new Set([node.id, ...marks.map(({ nodeId }) => nodeId)])];
  const isMarkRead = model.nodes
    .flatMap((each) => referencesOfNode(each, model.catalog))
    .some(({ source, attribute }) => source === 'marks' && attribute === node.id);
  return (identity: MarkIdentity, resolve: Resolve, whole: Whole = (url) => url): InheritedMark | undefined => {
    const former = isMarkRead ? canonicalJson(params) : inheritance.identity(resolve, whole);
    const exact = ids.map((id) => byKey.get(hashParts(id, node.incremental.field, former))).find(Boolean);
    const alike = exact ? [] : marks.filter(({ scope }) => inheritance.isAlike?.(scope, identity));
    return exact ?? alike.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))[0];
  };
}

/** What such a mark knows a row by. */
export function inheritedHash(row: JsonObject, incidental: Set<string>): string {
  const cells = Object.entries(row).filter(([name, value]) => value !== null && !incidental.has(name));
  const texts = cells.map(([name, value]) => [name, typeof value === 'string' ? value : canonicalJson(value)]);
  return hashParts(canonicalJson(Object.fromEntries(texts)));
}
