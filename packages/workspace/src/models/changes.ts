import type { Catalog } from '@penstock/model';
import {
  canonicalJson,
  isJsonObject,
  type Json,
  type JsonObject,
  MASK,
  type ModelDocument,
  maskCredentials,
  renamedNodes,
  shorten,
  textOf,
  typedCredentials,
} from '@penstock/model';
import type { AuditChange } from '@penstock/model/api';

const LONGEST_VALUE = 2000;
const MOST_CHANGES_OF_A_PART = 100;
/** Hiding anything shorter would blot out ordinary text. */
const SHORTEST_SECRET = 6;
const NAMED_ROWS = new Map([
  ['headers', 'header'],
  ['query', 'query'],
]);

/** Settings that hold other settings under each of their names. */
const GROUPS = ['defaults', 'environments'];

/** The model's own settings, one node or one pipe. Changes are found in `real` and reported from `masked`. */
interface Part {
  where: Pick<AuditChange, 'nodeId' | 'pipe'>;
  real: JsonObject;
  masked: JsonObject;
}

type Fields = Map<string, Json>;

function freeName(taken: Map<string, unknown>, name: string): string {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = `${name} (${number})`;
  return free;
}

/** Parts are named by the ids that `renames` gives their nodes, so that each meets itself in a later version. */
function partsOf(document: ModelDocument, catalog: Catalog, renames = new Map<string, string>()): Map<string, Part> {
  const idOf = (id: string) => renames.get(id) ?? id;
  const settings = (value: object | undefined, ...others: string[]): JsonObject =>
    Object.fromEntries(Object.entries(value ?? {}).filter(([key]) => !others.includes(key)));
  const masked = maskCredentials(document, catalog);
  const parts = new Map<string, Part>();
  const add = (name: string, where: Part['where'], real: object, shown: object | undefined, ...others: string[]) =>
    parts.set(freeName(parts, name), { where, real: settings(real, ...others), masked: settings(shown, ...others) });
  add('model', {}, document, masked, 'nodes', 'pipes');
  for (const [index, node] of document.nodes.entries()) {
    add(`node ${idOf(node.id)}`, { nodeId: node.id }, node, masked.nodes[index], 'position');
  }
  for (const pipe of document.pipes ?? []) {
    const moved = { ...pipe, from: idOf(pipe.from), to: idOf(pipe.to) };
    const name = `${moved.from} → ${moved.to}`;
    add(`pipe ${name}`, { nodeId: moved.to, pipe: name }, moved, moved);
  }
  return parts;
}

function fieldsOf(settings: JsonObject): Fields {
  const fields: Fields = new Map();
  for (const [key, value] of Object.entries(settings)) {
    const rowWord = NAMED_ROWS.get(key);
    if (rowWord && Array.isArray(value) && value.every(isJsonObject)) {
      for (const { name = '', value: rowValue = '', ...rest } of value) {
        const field = freeName(fields, `${rowWord} ${textOf(name)}`);
        fields.set(field, rowValue);
        for (const [detail, detailValue] of Object.entries(rest)) fields.set(`${field}, ${detail}`, detailValue);
      }
    } else if (key === 'rows' && Array.isArray(value)) {
      for (const [index, row] of value.entries()) fields.set(`row ${index + 1}`, row);
    } else if (GROUPS.includes(key) && isJsonObject(value) && Object.values(value).every(isJsonObject)) {
      for (const [group, inner] of Object.entries(value))
        for (const [name, one] of fieldsOf(inner as JsonObject)) fields.set(`${key} of ${group}: ${name}`, one);
    } else if (isJsonObject(value)) {
      for (const [inner, innerValue] of Object.entries(value)) fields.set(`${key}.${inner}`, innerValue);
    } else if (value !== undefined) {
      fields.set(key, value);
    }
  }
  return fields;
}

const isSame = (one: Json | undefined, other: Json | undefined): boolean =>
  one === other || (one !== undefined && other !== undefined && canonicalJson(one) === canonicalJson(other));

function change(where: Part['where'], field: string, before: Json | undefined, after: Json | undefined): AuditChange {
  const kind = before === undefined ? 'added' : after === undefined ? 'removed' : 'changed';
  return { kind, ...where, field, before, after };
}

function reorderings(before: Part, after: Part): AuditChange[] {
  return [...NAMED_ROWS].flatMap(([key, word]) => {
    const [old = [], now = []] = [before.real[key], after.real[key]].map((rows) =>
      Array.isArray(rows) ? rows.filter(isJsonObject).map(({ name = '' }) => textOf(name)) : [],
    );
    const isReordered = !isSame(old, now) && isSame(old.toSorted(), now.toSorted());
    return isReordered ? [change(after.where, `${word} order`, old, now)] : [];
  });
}

function changesWithin(before: Part, after: Part): AuditChange[] {
  const [old, now] = [fieldsOf(before.real), fieldsOf(after.real)];
  const changed = [...new Set([...now.keys(), ...old.keys()])].filter((name) => !isSame(old.get(name), now.get(name)));
  const [oldShown, nowShown] = [fieldsOf(before.masked), fieldsOf(after.masked)];
  const listed = changed.slice(0, MOST_CHANGES_OF_A_PART);
  const changes = listed.map((name) => change(after.where, name, oldShown.get(name), nowShown.get(name)));
  const unlisted = changed.length - listed.length;
  if (unlisted > 0) changes.push({ kind: 'changed', ...after.where, field: `${unlisted} more fields` });
  return [...changes, ...reorderings(before, after)];
}

/** Each old and new value, with credentials masked. Moving a node on the canvas is no change. */
export function changesBetween(before: ModelDocument, after: ModelDocument, catalog: Catalog): AuditChange[] {
  const [old, now] = [partsOf(before, catalog, renamedNodes(before.nodes, after.nodes)), partsOf(after, catalog)];
  const changes = [...now].flatMap(([name, part]) => {
    const oldPart = old.get(name);
    return oldPart ? changesWithin(oldPart, part) : [change(part.where, '', undefined, part.masked)];
  });
  const removals = [...old].flatMap(([name, part]) =>
    now.has(name) ? [] : change(part.where, '', part.masked, undefined),
  );
  return concealed([...changes, ...removals], catalog, before, after);
}

/**
 * The changes without the credentials of these models, wherever they stand, and with long values shortened. A value
 * may be pasted before its header has the name that makes it a credential.
 */
export function concealed(changes: AuditChange[], catalog: Catalog, ...documents: ModelDocument[]): AuditChange[] {
  const secrets = documents
    .flatMap((document) => typedCredentials(document, catalog))
    .flatMap(({ value }) => [value, value.replace(/^\w+ +/, '')])
    .filter((secret) => secret.length >= SHORTEST_SECRET);
  const hide = (value: Json): Json => {
    if (typeof value === 'string') return secrets.reduce((text, secret) => text.replaceAll(secret, MASK), value);
    if (Array.isArray(value)) return value.map(hide);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, hide(inner)]));
  };
  const shown = (value: Json | undefined): Json | undefined => {
    if (value === undefined) return undefined;
    const hidden = hide(value);
    const text = textOf(hidden);
    return text.length > LONGEST_VALUE ? shorten(text, LONGEST_VALUE) : hidden;
  };
  return changes.map((found) => ({
    ...found,
    field: textOf(hide(found.field)),
    before: shown(found.before),
    after: shown(found.after),
  }));
}
