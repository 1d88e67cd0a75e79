import {
  canonicalJson,
  isJsonObject,
  type Json,
  type JsonObject,
  shorten,
  stringifyJson,
  textOf,
} from '@penstock/model';
import { byName, countOf, envelopeOf, flagOf, isOnlyReport, isRecord, isScalar, nameOf } from './envelope.ts';

type Role = 'success' | 'status' | 'outcome' | 'code' | 'text' | 'error' | 'count' | 'message';

const ROLES: [Role, RegExp][] = [
  ['success', /^(?:is|was)?(?:ok|success(?:ful)?|succeeded)$/],
  ['status', /^(?:stat|status(?:code)?|result|ack)$/],
  ['outcome', /^(?:ret(?:urn)?|res(?:ult|ponse)?)?code$/],
  ['code', /^(?:err(?:or)?(?:code|no|num|number))$/],
  ['text', /^(?:err(?:or)?(?:message|msg|description|text|string|info|reason))$/],
  ['error', /^(?:err|(?:has|is)?errors?|error(?:messages|details?|list|response)|fault|exception)$/],
  [
    'count',
    /^(?:n|num|number(?:of)?|total)?(?:rows|records|items)?(?:failed|failures?|errors?|errored|rejected|unprocessed)(?:rows?|records?|items?|entry|entries|put|events?)?(?:count)?$|^(?:insert|user|write|validation)errors$/,
  ],
  ['message', /^(?:(?:ret(?:urn)?|res(?:ult|ponse)?|status)?(?:message|msg)|details?|reason|description)$/],
];
const roleOf = byName((name) => ROLES.find(([, pattern]) => pattern.test(name))?.[0]);

/** Where an envelope keeps its verdict, when not at the top. */
const VERDICT_HOLDER = /^(?:meta(?:data)?|status|(?:response)?(?:header|status)|response|envelope|body)$/;
const RESULT_HOLDER = /^(?:results?|responses?|summary|stats|counts?|meta|status|envelope|body)$/;
const ALL_IS_WELL = /^(?:0*|200|false|null|none|ok|success|no[ _-]?errors?)\.?$/i;
const TROUBLE =
  /invalid|denied|unauthori[sz]ed|forbidden|expired|exceeded|too many|throttl|rate limit|quota|unavailable|timed? ?out|try again|(?<!no |without |\b0 )(?:error|fail)/i;
const NOTHING_LEFT =
  /\b(?:no|zero) (?:more|\w* ?(?:data|results?|records?|rows?|items?|content|match))|\bno .*found|not found|empty|\bend of|last page|out of range|^(?:204|404|416)$/i;
const DEEPEST_RESULT = 3;

const wordsOf = (value: Json): string => (isScalar(value) ? String(value).replaceAll('_', ' ') : '');
const isSuccess = (value: Json): boolean => ALL_IS_WELL.test(String(value)) || /^2\d\d$/.test(String(value));

function holdsSomething(value: Json): boolean {
  if (Array.isArray(value)) return value.some(holdsSomething);
  if (!isJsonObject(value)) return value !== null && !ALL_IS_WELL.test(String(value).trim());
  const code = Object.entries(value).find(([key]) => /^(?:err(?:or)?)?code$/.test(nameOf(key)))?.[1];
  // Code 0 beside a message is as often an error that nobody has numbered.
  if (typeof code === 'string' && /^(?:ok|success)$/i.test(code)) return false;
  return Object.values(value).some(holdsSomething);
}

interface Outcome {
  /** The object is the result of a write, so it is not about anything else that may have failed. */
  isResult: boolean;
  skips(key: string, value: Json): boolean;
}

function saysFailed(object: JsonObject, key: string, value: Json, isResult: boolean): boolean {
  switch (roleOf(key)) {
    case 'success':
      return flagOf(value) === false || ((value === 0 || value === '0') && isOnlyReport(object));
    case 'status': {
      if (!isScalar(value)) return false;
      const [text, isStatus] = [String(value), nameOf(key) !== 'result'];
      if (isStatus && /^error$/i.test(text)) return true;
      // A record may have been rejected long ago, and by somebody else.
      if (isResult && isStatus && /^(?:rejected|refused|invalid)$/i.test(text)) return !isRecord(object);
      if (!/^(?:error|fail(?:ed|ure)?)$/i.test(text) && !(isStatus && /^[45]\d\d$/.test(text))) return false;
      // Alone, or among other fields, it may be the state of a job or the outcome of a test.
      return (isResult && isStatus) || (isOnlyReport(object) && Object.keys(object).length > 1);
    }
    case 'outcome': {
      if (!isScalar(value) || isSuccess(value) || !isOnlyReport(object)) return false;
      // Each API numbers its outcomes in its own way, and 1 or 10000 may be success, so the message has to agree.
      const message = Object.entries(object).find(([other]) => roleOf(other) === 'message')?.[1];
      if (message === undefined) return false;
      if (!isResult && [value, message].some((said) => NOTHING_LEFT.test(wordsOf(said)))) return false;
      return /^[45]\d\d$/.test(String(value)) || TROUBLE.test(wordsOf(message));
    }
    case 'text': {
      const code = Object.keys(object).find((other) => roleOf(other) === 'code');
      return holdsSomething(value) && !(code !== undefined && /^0+$/.test(String(object[code])));
    }
    case 'code':
    case 'error':
      return holdsSomething(value);
    case 'count':
      if (!isResult) return false;
      if (isScalar(value)) return (countOf(value) ?? 0) > 0 || (nameOf(key) === 'failed' && flagOf(value) === true);
      return holdsSomething(value);
    default:
      return false;
  }
}

/** Such as `ok is false, message is "no such shop"`. */
function failureOf(object: JsonObject, prefix: string, { isResult, skips }: Outcome): string | undefined {
  const members = Object.entries(object).filter(([key]) => roleOf(key) !== undefined);
  const failing = members.filter(([key, value]) => !skips(key, value) && saysFailed(object, key, value, isResult));
  if (failing.length === 0) return undefined;
  const reasons = members.filter(([key, value]) => roleOf(key) === 'message' && holdsSomething(value));
  const said = [...failing, ...reasons].map(
    ([key, value]) => `${prefix}${key} is ${shorten(stringifyJson(value), 400)}`,
  );
  return shorten(said.join(', '), 600);
}

function firstOf<T, Found>(items: Iterable<T>, find: (item: T) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** How a reply to a collector says that it failed, if it does. Its rows are data, whatever they hold. */
export function failureOfReply(document: Json | undefined, rootPath?: string, isXml = false): string | undefined {
  const inEnvelope = (object: JsonObject, prefix: string, leadsOn?: Json): string | undefined => {
    const skips = (_key: string, value: Json): boolean => typeof value === 'object' && value === leadsOn;
    return (
      failureOf(object, prefix, { isResult: false, skips }) ??
      firstOf(Object.entries(object), ([key, value]) => {
        if (value === leadsOn) return undefined;
        // InfluxDB answers each statement of a query on its own.
        if (key === 'results' && Array.isArray(value))
          return firstOf(value.entries(), ([place, result]) =>
            isJsonObject(result) && 'statement_id' in result
              ? inEnvelope(result, `${prefix}${key}.${place}.`)
              : undefined,
          );
        const holdsVerdict = (isXml && prefix === '') || VERDICT_HOLDER.test(nameOf(key));
        return holdsVerdict && isJsonObject(value) && !isRecord(value)
          ? inEnvelope(value, `${prefix}${key}.`)
          : undefined;
      })
    );
  };
  // Where each member is a row, one called error is a failure only if it stands alone.
  if (/^\*\??$/.test(rootPath ?? '') && isJsonObject(document) && !isXml && isOnlyReport(document))
    return inEnvelope(document, '');
  const { holders, isRow, isParent } = envelopeOf(document, rootPath, isXml);
  return firstOf(holders, ({ object, prefix, leadsOn, isOneOfMany }) => {
    if (isOneOfMany && leadsOn !== undefined) return undefined;
    const failure = inEnvelope(object, prefix, leadsOn);
    if (failure === undefined || !isRecord(object)) return failure;
    // A build that failed still has its steps.
    const hasRows = Array.isArray(leadsOn) ? leadsOn.length > 0 : isJsonObject(leadsOn);
    return isRow || (hasRows && isParent(object)) || prefix !== '' ? undefined : failure;
  });
}

/** The codes, statuses and messages round the rows of a reply, by their paths. */
export function outcomesOf(document: Json | undefined, rootPath: string | undefined): Map<string, Json> {
  const outcomes = new Map<string, Json>();
  const visit = (object: JsonObject, prefix: string, leadsOn?: Json): void => {
    for (const [key, value] of Object.entries(object)) {
      if (isScalar(value) && /^(?:status|outcome|message)$/.test(roleOf(key) ?? '')) outcomes.set(prefix + key, value);
      else if (value !== leadsOn && isJsonObject(value) && VERDICT_HOLDER.test(nameOf(key)))
        visit(value, `${prefix}${key}.`);
    }
  };
  for (const { object, prefix, leadsOn, isOneOfMany } of envelopeOf(document, rootPath).holders)
    if (!isOneOfMany) visit(object, prefix, leadsOn);
  return outcomes;
}

/** How a page without rows departs from the outcome of one that had some, unless it only says that none are left. */
export function failureByContrast(good: Map<string, Json>, empty: Map<string, Json>): string | undefined {
  const changed = [...empty].filter(([path, value]) => textOf(value) !== textOf(good.get(path) ?? null));
  if (changed.some(([, value]) => NOTHING_LEFT.test(wordsOf(value)))) return undefined;
  const hasFailed = changed.some(([path, value]) => {
    const before = good.get(path);
    if (roleOf(path.slice(path.lastIndexOf('.') + 1)) === 'message') return TROUBLE.test(wordsOf(value));
    if (isSuccess(value) || /^(?:done|complete|finished|succe)/i.test(String(value))) return false;
    return (before !== undefined && isSuccess(before)) || TROUBLE.test(wordsOf(value));
  });
  if (!hasFailed) return undefined;
  return shorten(changed.map(([path, value]) => `${path} is ${stringifyJson(value)}`).join(', '), 600);
}

export type SentBody = Json | (() => Json) | undefined;

const echoesBySent = new WeakMap<object, Set<string>>();
const echoOf = (key: string, value: Json): string =>
  `${nameOf(key)} ${isScalar(value) ? textOf(value) : canonicalJson(value)}`;

/** The members of a request that would pass for a failure if they came back. */
function echoesOf(sent: SentBody): Set<string> {
  const echoes = new Set<string>();
  if (sent === null || (typeof sent !== 'object' && typeof sent !== 'function')) return echoes;
  const known = echoesBySent.get(sent);
  if (known) return known;
  const visit = (value: Json): void => {
    if (!Array.isArray(value) && !isJsonObject(value)) return;
    for (const [key, child] of Object.entries(value)) {
      if (roleOf(key)) echoes.add(echoOf(key, child));
      visit(child);
    }
  };
  visit(typeof sent === 'function' ? sent() : sent);
  echoesBySent.set(sent, echoes);
  return echoes;
}

function failureOfResult(result: JsonObject, prefix: string, sent: SentBody): string | undefined {
  // What was sent is looked at only once something seems to have failed.
  const skips = (key: string, value: Json): boolean =>
    !saysFailed(result, key, value, true) || echoesOf(sent).has(echoOf(key, value));
  return failureOf(result, prefix, { isResult: true, skips });
}

/** How the result of one row says that it failed, if it does. What `sent` has too is an echo, and no failure. */
export function failureIn(result: Json, sent?: SentBody): string | undefined {
  if (!isJsonObject(result)) return undefined;
  const members = Object.entries(result);
  return (
    failureOfResult(result, '', sent) ??
    firstOf(members, ([key, inner]) => {
      // Elasticsearch puts each result under the name of its action.
      const holdsResult = (members.length === 1 && !roleOf(key)) || /^(?:result|response|status)$/.test(nameOf(key));
      return holdsResult && isJsonObject(inner) ? failureOfResult(inner, `${key}.`, sent) : undefined;
    })
  );
}

export interface BatchFailure {
  said: string;
  /** Where the reply lists a result for each row, spelled as `replyPath` is. */
  listPath?: string;
}

/** How a reply to an exporter says that some or all of its rows failed, if it does. */
export function failureOfBatch(document: Json | undefined, sent?: SentBody): BatchFailure | undefined {
  const visit = (value: Json, path: string, depth: number): BatchFailure | undefined => {
    if (Array.isArray(value)) {
      return firstOf(value.entries(), ([place, result]) => {
        const said = failureIn(result, sent);
        return said === undefined ? undefined : { said: `in result ${place + 1}, ${said}`, listPath: path || '*' };
      });
    }
    if (!isJsonObject(value)) return undefined;
    const prefix = path && `${path}.`;
    const said = failureOfResult(value, prefix, sent);
    // What hangs from the record that was made is that record's own business.
    const isMade = isRecord(value);
    const inner = firstOf(depth < DEEPEST_RESULT ? Object.entries(value) : [], ([key, child]) => {
      if (typeof child !== 'object' || /^(?:error|count)$/.test(roleOf(key) ?? '') || key === '_shards')
        return undefined;
      const holdsResults = RESULT_HOLDER.test(nameOf(key)) || !(isMade || (isJsonObject(child) && isRecord(child)));
      return holdsResults ? visit(child, prefix + key, depth + 1) : undefined;
    });
    if (said === undefined) return inner;
    return inner?.listPath ? { ...inner, said: `${said}; ${inner.said}` } : { said };
  };
  return visit(document ?? null, '', 0);
}
