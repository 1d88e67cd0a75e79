import { hashParts, type Inheritance, type RunContext, type Whole } from '@penstock/engine/runtime';
import {
  formatReference,
  hashJson,
  isReference,
  MASK,
  type Model,
  makesRequests,
  nodesAbove,
  parseTemplate,
  type Reference,
  type Resolve,
  referencesOfNode,
} from '@penstock/model';
import { plainUrl } from './address.ts';
import { withoutPageSize } from './mark-identity.ts';
import { draftRequest } from './requests/draft.ts';
import type { HttpCollector, HttpNode } from './settings/nodes.ts';

// How version 1 named a collector's marks and replies. It must stay as it is, whatever becomes of today's rules.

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
function withoutTickets(node: HttpCollector, model: Model): Reference[] {
  return referencesOfNode(node, model.catalog).flatMap((reference) => {
    if (reference.source === 'secrets') return [];
    const pipe = model.pipes.find(
      ({ to, name, kind, match }) => to === node.id && name === reference.source && kind === 'lookup' && !match,
    );
    const above = pipe ? nodesAbove(pipe.from, model, model.pipes) : [];
    const sources = model.nodes.filter((other) => other.id === pipe?.from || above.includes(other));
    return sources.some((other) => makesRequests(other, model))
      ? sources.flatMap((other) => referencesOfNode(other, model.catalog)).filter(({ source }) => source === 'params')
      : reference;
  });
}

function identityOf(node: HttpCollector, model: Model, resolve: Resolve, whole: Whole): string {
  const draft = draftRequest({ ...node, headers: [] }, (reference) =>
    reference.source === 'secrets' ? formatReference(reference) : resolve(reference),
  );
  const url = masked(node.connection === 'sample' ? draft.url : whole(draft.url));
  const headers = node.headers.filter(({ name, enabled }) => enabled && !CREDENTIAL.test(name) && !MANNERS.test(name));
  const values = withoutTickets(node, model).map(resolve);
  return hashParts(
    node.connection,
    draft.method,
    url,
    draft.body,
    headers.map(({ name, value }) => [name, value]),
    values,
  );
}

export function inheritance(node: HttpCollector, { model }: Pick<RunContext, 'model'>): Inheritance {
  const plain = (label: string): string => withoutPageSize(plainUrl(label.replace(/^\w+ /, '')));
  const isAllInUrl =
    !node.body &&
    !model.pipes.some(({ to, kind }) => to === node.id && kind === 'push') &&
    node.headers.every(({ name, value }) => CREDENTIAL.test(name) || !value.includes('$'));
  return {
    identity: (resolve, whole) => identityOf(node, model, resolve, whole),
    isAlike: (label, identity) => isAllInUrl && plain(label) === plain(identity.label),
  };
}

const FIELDS =
  `type id url method connection query body headers check emptyStatus idempotencyKey idempotent readOnly retryIf
  format rootPath columns carry filter timeField includeHeaders encoding zipEntry sheet separator commentSymbol skipLines endAt
  nullValues ignoreEmptyLines allowIncompleteLines paging limit incremental`.split(/\s+/);
const PAGING = 'type param in path header start field next hasMorePath totalPath totalHeader endStatus maxPages'.split(
  ' ',
);

const only = (names: string[], settings: object): object =>
  Object.fromEntries(Object.entries(settings).filter(([name]) => names.includes(name)));

/** What a collector's journal knew its settings by, with the defaults of that time. */
export function formerSettingsHash(node: HttpNode): string {
  const own = 'paging' in node ? node.paging : undefined;
  const start = own?.type === 'page' || own?.type === 'offset' ? { start: own.start ?? 0 } : {};
  const paging = own && { paging: { ...only(PAGING, own), ...start } };
  return hashJson({ ...only(FIELDS, node), ...paging });
}
