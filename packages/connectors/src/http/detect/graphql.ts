import { isJsonObject, type JsonObject } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';

/** The body of a GraphQL request that only reads. */
export function graphqlQuery({ body }: PlainRequest): (JsonObject & { query: string }) | undefined {
  if (!body || !('json' in body) || !isJsonObject(body.json)) return undefined;
  const { query } = body.json;
  if (typeof query !== 'string') return undefined;
  const code = query.replace(/"(?:[^"\\]|\\.)*"|#.*/g, '');
  const isQuery = /^\s*(?:query\b|fragment\b|\{)/.test(code) && !/(?:^|\})\s*(?:mutation|subscription)\b/.test(code);
  return isQuery ? { ...body.json, query } : undefined;
}

const ARGUMENTS = String.raw`\(((?:[^()"]|"(?:[^"\\]|\\.)*")*)\)`;
const LITERAL = String.raw`(?:"(?:[^"\\]|\\.)*"|null)`;
const OWN_VARIABLE = 'afterCursor';

/** Where a query asks for `field`, up to the brace that opens its selection. */
function callOf(
  query: string,
  field: string,
): { whole: string; name: string; given: string; rest: string } | undefined {
  if (!/^\w+$/.test(field)) return undefined;
  const call = new RegExp(
    String.raw`(?<!query\s+|[$\w])(${field}(?:\s*:\s*\w+)?)\s*(?:${ARGUMENTS})?(\s*(?:@[^{]*)?\{)`,
  );
  const [whole, name = '', given = '', rest = ''] = call.exec(query) ?? [];
  return whole === undefined ? undefined : { whole, name, given, rest };
}

/** The variable that takes the cursor of the connection `field`. */
export function cursorVariable(request: PlainRequest, field: string): string | undefined {
  const given = callOf(graphqlQuery(request)?.query ?? '', field)?.given ?? '';
  return /(?:\bafter|cursor|token)\s*:\s*\$(\w+)/i.exec(given)?.[1];
}

export function withArgument(request: PlainRequest, field: string, argument: string): PlainRequest | undefined {
  const body = graphqlQuery(request);
  const call = body && callOf(body.query, field);
  if (!body || !call) return undefined;
  const given = [call.given.trim(), argument].filter(Boolean).join(', ');
  const query = body.query.replace(call.whole, () => `${call.name}(${given})${call.rest}`);
  return { ...request, body: { json: { ...body, query } } };
}

export interface CursorChange {
  field: string;
  /** The argument that takes the cursor, and its type. */
  argument: string;
  type: string;
  addsPageInfo: boolean;
}

/** The query with what it takes to page a connection forwards. */
export function withCursor(
  request: PlainRequest,
  { field, argument, type, addsPageInfo }: CursorChange,
): PlainRequest | undefined {
  const body = graphqlQuery(request);
  const call = body && callOf(body.query, field);
  if (!body || !call) return undefined;
  const hasVariable = cursorVariable(request, field) !== undefined;
  const kept = call.given
    .replace(new RegExp(String.raw`\b(?:${argument}|before)\s*:\s*${LITERAL}\s*,?`, 'g'), '')
    .replace(/\blast(?=\s*:)/, (last) => (/\bfirst\s*:/.test(call.given) ? last : 'first'))
    .replace(/^[\s,]+|[\s,]+$/g, '');
  const given = [kept, hasVariable ? '' : `${argument}: $${OWN_VARIABLE}`].filter(Boolean).join(', ');
  const pageInfo = addsPageInfo ? ' pageInfo { hasNextPage endCursor }' : '';
  const called = body.query.replace(call.whole, () => `${call.name}(${given})${call.rest}${pageInfo}`);
  const declared = called.replace(
    /(?:^\s*(?=\{)|\bquery\b(\s+\w+)?\s*(\()?)/,
    (_, operation = '', open) => `query${operation}($${OWN_VARIABLE}: ${type}${open ? ', ' : ') '}`,
  );
  return { ...request, body: { json: { ...body, query: hasVariable ? called : declared } } };
}

/** The type that a server's refusal asks for. Servers word it in many ways, but all name the two types. */
export function expectedType(refusal: string): string | undefined {
  const wording = /(?:expect\w*(?: type)?|used where|String ?\/)[\s\\'"`:]*([A-Z]\w*)/g;
  return [...refusal.matchAll(wording)].map(([, type]) => type).find((type) => type !== 'String');
}

/** The variables that a query passes on, each with the argument that takes it. */
export function passedVariables(request: PlainRequest): { argument: string; param: string }[] {
  const passed = graphqlQuery(request)?.query.matchAll(/(?<![$\w])(\w+)\s*:\s*\$(\w+)/g) ?? [];
  return [...passed].map(([, argument = '', name]) => ({ argument, param: `variables.${name}` }));
}
