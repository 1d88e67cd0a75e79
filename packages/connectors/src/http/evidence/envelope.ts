import { isJsonObject, type Json, type JsonObject, plainName, stepInto } from '@penstock/model';
import { ROWS_KEY } from '../conventions.ts';

/** An object on the way from the top of a reply to its rows. */
export interface Holder {
  object: JsonObject;
  /** Its dotted path and a dot, or nothing at the top. */
  prefix: string;
  /** The member that leads on to the rows, if it has one. */
  leadsOn: Json | undefined;
  /** One of many that a `*` goes through, and so more likely data than envelope. */
  isOneOfMany: boolean;
}

/** What lies round the rows of a JSON or XML document. */
export interface Envelope {
  /** From the top down. */
  holders: Holder[];
  /** No `rootPath` is set and the document is an object, which makes it the one row. */
  isRow: boolean;
  /** The plain name of the key that holds the rows. */
  listName: string;
  /** Whether a holder is a thing and the rows its parts, as an order has `lines`. A list called `data` is nobody's. */
  isParent(object: JsonObject): boolean;
}

const MOST_NAMES_KEPT = 5000;

/** Every page of a source has the same few names, so each is looked up once. */
export function byName<T>(lookUp: (name: string, key: string) => T): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    if (known.has(key)) return known.get(key) as T;
    if (known.size >= MOST_NAMES_KEPT) known.clear();
    const found = lookUp(plainName(key), key);
    known.set(key, found);
    return found;
  };
}

export const nameOf = byName((name) => name);

/** Never looks into the list of rows, which may be parsed only when somebody does. */
export function envelopeOf(document: Json | undefined, rootPath: string | undefined, isXml = false): Envelope {
  const holders: Holder[] = [];
  const visit = (value: Json, steps: string, prefix: string, isOneOfMany: boolean): void => {
    if (steps === '*') return;
    const isStar = steps.startsWith('*.');
    if (isStar || (Array.isArray(value) && !/^-?\d/.test(steps))) {
      const children = Array.isArray(value) || isJsonObject(value) ? Object.entries(value) : [];
      for (const [key, child] of children) visit(child, isStar ? steps.slice(2) : steps, `${prefix}${key}.`, true);
      return;
    }
    const step = stepInto(value, steps);
    if (isJsonObject(value)) holders.push({ object: value, prefix, leadsOn: step?.child, isOneOfMany });
    // Some put the envelope before the rows, in a list of two.
    if (
      Array.isArray(value) &&
      value.length === 2 &&
      steps === '1' &&
      isJsonObject(value[0]) &&
      Array.isArray(value[1])
    )
      holders.push({ object: value[0], prefix: `${prefix}0.`, leadsOn: value[1], isOneOfMany });
    if (step?.rest !== undefined) visit(step.child, step.rest, prefix + steps.slice(0, -step.rest.length), isOneOfMany);
  };
  // The root element of XML is the whole document.
  const steps = isXml && !rootPath?.includes('.') ? '' : rootPath?.replace(/\?$/, '');
  if (steps) visit(document ?? null, steps, '', false);
  else if (isJsonObject(document))
    holders.push({ object: document, prefix: '', leadsOn: undefined, isOneOfMany: false });
  const listName = nameOf(steps?.split('.').findLast((step) => step !== '*') ?? '');
  const isParent = (object: JsonObject): boolean => !ROWS_KEY.test(listName) && isRecord(object);
  return { holders, isRow: !steps && holders.length > 0, listName, isParent };
}

export const isScalar = (value: Json | undefined): boolean =>
  value !== undefined && value !== null && !Array.isArray(value) && !isJsonObject(value);

/** XML and headers have only text. */
export function flagOf(value: Json | undefined): boolean | undefined {
  if (typeof value === 'boolean') return value;
  return typeof value === 'string' && /^(?:true|false)$/i.test(value) ? value.length === 4 : undefined;
}

export function countOf(value: Json | undefined): number | undefined {
  if (typeof value === 'string') return /^\d{1,15}$/.test(value) ? Number(value) : undefined;
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 ? value : undefined;
}

const OWN_ID = /^(?:id|idstr|uuid|guid|gid|sid|pk|objectid|sku)$/;
const ID_OF_THE_CALL =
  /^(?:x|amzn?)?(?:req(?:uest)?|res(?:ponse)?|\w*trace|correlation|log|err(?:or)?|ray|debug|span|session|tracking|transaction|host|support|activity|operation|call|query|search|scroll|statement|api|next\w*|last|first|max|min|since|pit)(?:uu)?id$/;
const WORD_OF_AN_ERROR =
  /^(?:ok|success|stat|status\w*|err\w*|(?:ret(?:urn)?|res(?:ult|ponse)?)?(?:code|message|msg)|details?|reason|description|title|type|time(?:stamp)?|data|result)$/;

const idKindOf = byName((name, key) => {
  if (OWN_ID.test(name)) return 'own';
  return /^key$|[_-]id$|[a-z]I[dD]$/.test(key) && !ID_OF_THE_CALL.test(name) ? 'named' : undefined;
});

/** It has nothing but what an error report has. */
export const isOnlyReport = (object: JsonObject): boolean =>
  Object.keys(object).every((key) => WORD_OF_AN_ERROR.test(nameOf(key)) || /(?:^|[_-])id$|[a-z]I[dD]$|^key$/.test(key));

/** Whether the object is a thing with an id, whose fields speak of that thing and not of the reply. */
export function isRecord(object: JsonObject): boolean {
  // JSON-RPC numbers its calls.
  if ('jsonrpc' in object || ('id' in object && 'result' in object && 'error' in object && isOnlyReport(object)))
    return false;
  return Object.keys(object).some((key, place) => {
    const kind = idKindOf(key);
    if (!kind || !isScalar(object[key]) || object[key] === '') return false;
    // An error may name the user_id that it could not find.
    return kind === 'own' || place === 0 || !isOnlyReport(object);
  });
}
