import { isJsonObject, type Json, type JsonObject, parseJson, valueAt } from '@penstock/model';
import { envelopeOf, type Holder, isRecord, nameOf } from './envelope.ts';
import type { ReplyFacts, Statement } from './evidence.ts';
import { type Role, roleOf, topicOf } from './names.ts';

/** A header, or a key beside the rows, whose name says that it may speak of their paging. */
export interface Member extends Statement {
  role: Role;
  siblings: JsonObject;
  /** It lies on the way to the rows, or in an object that speaks of their list. */
  isAboutList: boolean;
  /** It is a field of a thing: of the reply's one `row`, or of the `parent` whose list the rows are. */
  owner: 'row' | 'parent' | undefined;
}

const DEEPEST = 4;

/** The nearest to the rows come first. `wrapped` is the longest list in a reply that is itself the row. */
export function membersOf(
  reply: ReplyFacts,
  rootPath: string | undefined,
): { members: Member[]; wrapped?: Json[] | undefined } {
  const { holders, isRow, listName, isParent } = envelopeOf(reply.document, rootPath, reply.isXml);
  const members: Member[] = [];
  let wrapped: Json[] | undefined;

  const add = ({ object, prefix, leadsOn, isOneOfMany }: Holder, ownerOfTop: Member['owner']): void => {
    const visit = (
      siblings: JsonObject,
      at: string,
      isAboutList: boolean,
      owner: Member['owner'],
      depth: number,
    ): void => {
      for (const key of Object.keys(siblings)) {
        const value = siblings[key] ?? null;
        if (value === null || (typeof value === 'object' && (value === leadsOn || value === wrapped))) continue;
        const role = roleOf(key) ?? roleByList(key, listName);
        if (role && (!isOneOfMany || role === 'partial'))
          members.push({ role, path: at + key, inHeader: false, value, siblings, isAboutList, owner });
        if (isOneOfMany || !isJsonObject(value) || depth === DEEPEST) continue;
        if (key === '_shards' && value.failed)
          members.push({
            role: 'lost',
            path: `${at}_shards.failed`,
            inHeader: false,
            value: value.failed,
            siblings,
            isAboutList,
            owner,
          });
        const topic = topicOf(key);
        const list = topic === 'other' ? undefined : longestListIn(value, DEEPEST);
        const holdsRows = wrapped !== undefined && list === wrapped;
        // Another list has its own paging.
        if (topic === 'other' || (!topic && !holdsRows && isJsonObject(list?.[0]))) continue;
        const inner = holdsRows && isRecord(value) ? 'row' : owner === 'parent' && topic ? undefined : owner;
        visit(value, `${at}${key}.`, isAboutList && (holdsRows || topic === 'list'), inner, depth + 1);
      }
    };
    visit(object, prefix, true, ownerOfTop, 0);
  };

  const row = isRow
    ? holders[0] && (reply.isXml ? rootElementOf(holders[0]) : holders[0])
    : loneRowOf(holders, reply, rootPath);
  if (row) {
    wrapped = longestListIn(row.object, DEEPEST);
    // A row that holds no list has only columns, and a list of tags does not make it a page.
    if (wrapped) add(row, isRecord(row.object) || !isJsonObject(wrapped[0]) ? 'row' : undefined);
  }
  for (const holder of isRow ? [] : holders.toReversed())
    add(holder, !holder.isOneOfMany && isParent(holder.object) ? 'parent' : undefined);
  addHeaders(members, reply.headers);
  return { members, wrapped };
}

/** Such as `total_users` or `user_count` beside `users`. */
function roleByList(key: string, listName: string): Role | undefined {
  const name = nameOf(key);
  if (!listName) return undefined;
  if (name === `total${listName}` || name === `${listName}total`) return 'total';
  return name === `${listName}count` || name === `${listName.replace(/s$/, '')}count` ? 'count' : undefined;
}

/** An object at `rootPath`, which may wrap the real rows. In XML that is only a list of one. */
function loneRowOf(holders: Holder[], { isXml }: ReplyFacts, rootPath = ''): Holder | undefined {
  const object = holders.at(-1)?.leadsOn;
  if (isXml || rootPath.includes('*') || !isJsonObject(object) || isRecord(object)) return undefined;
  const steps = rootPath.replace(/\?$/, '');
  const isAtEnd = !steps.slice(holders.at(-1)?.prefix.length).includes('.');
  return isAtEnd ? { object, prefix: `${steps}.`, leadsOn: undefined, isOneOfMany: false } : undefined;
}

/** Where a path that finds nothing may have been meant to lead: the same keys in another object beside the rows. */
export function elsewhere(path: string, reply: ReplyFacts, rootPath: string | undefined): Statement | undefined {
  const leaf = path.slice(path.lastIndexOf('.') + 1);
  const wanted = /cursor|token|next|marker|continu/i.test(leaf) ? leaf : path;
  const search = (object: JsonObject, at: string, leadsOn: Json | undefined, depth: number): Statement[] => {
    const value = valueAt(object, wanted);
    if (typeof value === 'string' && !/^(?:|null)$/.test(value)) return [{ path: at + wanted, inHeader: false, value }];
    return Object.entries(depth < DEEPEST ? object : {}).flatMap(([key, child]) =>
      child !== leadsOn && isJsonObject(child) && topicOf(key) === 'list'
        ? search(child, `${at}${key}.`, leadsOn, depth + 1)
        : [],
    );
  };
  const { holders } = envelopeOf(reply.document, rootPath, reply.isXml);
  return holders.flatMap(({ object, prefix, leadsOn, isOneOfMany }) =>
    isOneOfMany ? [] : search(object, prefix, leadsOn, 0),
  )[0];
}

function rootElementOf(top: Holder): Holder {
  const [name, object] = Object.entries(top.object)[0] ?? [];
  return isJsonObject(object) ? { ...top, object, prefix: `${name}.` } : top;
}

function longestListIn(object: JsonObject, depth: number): Json[] | undefined {
  let longest: Json[] | undefined;
  for (const [key, value] of Object.entries(object)) {
    if (typeof value !== 'object' || topicOf(key) === 'other' || roleOf(key) === 'links') continue;
    const list = isJsonObject(value) && depth > 1 ? longestListIn(value, depth - 1) : value;
    if (Array.isArray(list) && list.length > (longest?.length ?? -1)) longest = list;
  }
  return longest;
}

function addHeaders(members: Member[], headers: Record<string, string>): void {
  const add = (key: string, path: string, value: Json): void => {
    const role = roleOf(key);
    if (role && role !== 'links')
      members.push({ role, path, inHeader: true, value, siblings: headers, isAboutList: true, owner: undefined });
  };
  for (const name of Object.keys(headers)) add(name, name, headers[name] ?? '');
  // ASP.NET's custom is one header that holds them all.
  for (const [key, value] of Object.entries(objectIn(headers['x-pagination']))) add(key, `x-pagination.${key}`, value);
}

function objectIn(text: string | undefined): JsonObject {
  if (!text?.startsWith('{')) return {};
  try {
    const value = parseJson(text);
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
}
