import {
  canonicalJson,
  formatReference,
  type IncrementalSource,
  isHttpNode,
  isReference,
  type JsonObject,
  MASK,
  type Model,
  nodesAbove,
  parseTemplate,
  type Reference,
  referencesOfNode,
} from '@penstock/model';
import type { InheritedMark } from '@penstock/workspace';
import { plainUrl } from '../delivery/address.ts';
import { bindSql, type Resolve } from '../references/templates.ts';
import { digest, draftRequest } from '../requests/draft.ts';
import type { RunContext } from '../run/context.ts';
import { type Question, withoutPageSize } from './question.ts';

// How version 1 named its marks and their rows. It must stay as it is, whatever becomes of the rules that it once shared.

const CREDENTIAL = /^(proxy-)?authorization$|^cookie$|key|token|secret|password/i;
const HARMLESS =
  /keyword|tokens$|(page|paging|pagination|next|continuation|sync|skip|delta|cursor|start|end|sort|order|partition|row|project|issue|space)[-_.]?(key|token)/i;
const MANNERS = /^(accept(-encoding|-charset)?|user-agent|content-type|connection|cache-control|pragma)$/i;

function isTyped(value: string): boolean {
  const parts = parseTemplate(value);
  const typed = parts.filter((part) => !isReference(part)).join(' ');
  return parts.some(isReference)
    ? /[\p{L}\p{N}]/u.test(typed.replace(/^\s*[A-Za-z-]+\s|[\w.-]+=/g, ''))
    : typed.trim() !== '';
}

function masked(url: string): string {
  const [, start = '', query, fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url) ?? [];
  const base = start.replace(/(?<=^\s*[a-z]+:\/\/)([^/]*)@/i, (whole, user: string) =>
    isTyped(user) ? `${MASK}@` : whole,
  );
  const kept = query?.split('&').map((parameter) => {
    const [, name = '', value = ''] = /^([^=]*)=(.*)$/s.exec(parameter) ?? [];
    const isCredential = (CREDENTIAL.test(name) || /(^|[-_])sig(nature)?$/i.test(name)) && !HARMLESS.test(name);
    return isCredential && isTyped(value) ? `${name}=${MASK}` : parameter;
  });
  return base + (kept ? `?${kept.join('&')}` : '') + fragment;
}

/** In place of a lookup without a match that comes from a server, the parameters that were read on its way. */
function withoutTickets(node: IncrementalSource, model: Model): Reference[] {
  return referencesOfNode(node).flatMap((reference) => {
    if (reference.source === 'secrets') return [];
    const pipe = model.pipes.find(
      ({ to, name, kind, match }) => to === node.id && name === reference.source && kind === 'lookup' && !match,
    );
    const above = pipe ? nodesAbove(pipe.from, model, model.pipes) : [];
    const sources = model.nodes.filter((other) => other.id === pipe?.from || above.includes(other));
    return sources.some(isHttpNode)
      ? sources.flatMap(referencesOfNode).filter(({ source }) => source === 'params')
      : reference;
  });
}

type Run = Pick<RunContext, 'model' | 'params'>;

function identityOf(
  node: IncrementalSource,
  { model, params }: Run,
  resolve: Resolve,
  whole: (url: string) => string,
): string {
  const references = model.nodes.flatMap(referencesOfNode);
  if (references.some(({ source, attribute }) => source === 'marks' && attribute === node.id))
    return canonicalJson(params);
  if (node.type === 'postgres-collector') return digest(node.connection, bindSql(node.query, resolve));
  const draft = draftRequest({ ...node, headers: [] }, (reference) =>
    reference.source === 'secrets' ? formatReference(reference) : resolve(reference),
  );
  const url = masked(node.connection === 'sample' ? draft.url : whole(draft.url));
  const headers = node.headers.filter(({ name, enabled }) => enabled && !CREDENTIAL.test(name) && !MANNERS.test(name));
  const values = withoutTickets(node, model).map(resolve);
  return digest(
    node.connection,
    draft.method,
    url,
    draft.body,
    headers.map(({ name, value }) => [name, value]),
    values,
  );
}

/** Finds the mark that version 1 kept for a request, also if the node has been renamed, or got a new page size or token. */
export function inheritanceOf(node: IncrementalSource, run: Run, all: InheritedMark[]) {
  const marks = all.filter(({ nodeId }) => nodeId === node.id || !run.model.nodes.some(({ id }) => id === nodeId));
  const byKey = new Map(marks.map((mark) => [mark.key, mark]));
  const ids = [...new Set([node.id, ...marks.map(({ nodeId }) => nodeId)])];
  const plain = (label: string): string => withoutPageSize(plainUrl(label.replace(/^\w+ /, '')));
  const isAllInUrl =
    node.type === 'http-collector' &&
    !node.body &&
    !run.model.pipes.some(({ to, kind }) => to === node.id && kind === 'push') &&
    node.headers.every(({ name, value }) => CREDENTIAL.test(name) || !value.includes('$'));
  return (question: Question, resolve: Resolve, whole = (url: string): string => url): InheritedMark | undefined => {
    if (marks.length === 0) return undefined;
    const identity = identityOf(node, run, resolve, whole);
    const exact = ids.map((id) => byKey.get(digest(id, node.incremental.field, identity))).find(Boolean);
    const alike = exact || !isAllInUrl ? [] : marks.filter(({ scope }) => plain(scope) === plain(question.label));
    return exact ?? alike.sort((a, b) => b.updatedAt.localeCompare(a.updatedAt))[0];
  };
}

/** What such a mark knows a row by. */
export function inheritedDigest(row: JsonObject, incidental: Set<string>): string {
  const cells = Object.entries(row).filter(([name, value]) => value !== null && !incidental.has(name));
  const texts = cells.map(([name, value]) => [name, typeof value === 'string' ? value : canonicalJson(value)]);
  return digest(canonicalJson(Object.fromEntries(texts)));
}
