import { isNamed, stringifyJson } from '@penstock/model';
import type { PlainRequest } from '../../importers/curl.ts';
import { READING_PATH } from '../conventions.ts';
import { graphqlQuery } from './graphql.ts';
import { textsOf } from './parameters.ts';
import { isQueryText } from './text-numbers.ts';

const READING_VERB = /\/(?:filter|list_\w+)\/?$/i;
const READING_TARGET = /\.(?:Scan|Query|(?:List|Describe|Search)\w+)$/;
const WRITING_WORDS =
  /\b(?:mutation|insert|update|upsert|delete|drop|create|alter|truncate|merge|into|set|remove)(?:[\s{(]|\\[nrt])/i;
/** Where a request's query goes. In other places, a text that starts with "Select" is prose. */
const QUERY_KEY = /(?:^|\.)(?:q|query|sql|statement|stmt)$/i;

export const mayWrite = (request: PlainRequest): boolean =>
  WRITING_WORDS.test([stringifyJson(request.body), ...new URL(request.url).searchParams.values()].join(' '));

/** Why a POST seems only to read, or undefined where it may write. */
export function whyReadOnly(request: PlainRequest): string | undefined {
  if (request.method !== 'POST') return undefined;
  if (graphqlQuery(request)) return 'It is a GraphQL query, not a mutation.';
  if (mayWrite(request)) return undefined;
  const { pathname } = new URL(request.url);
  const verb = (READING_PATH.exec(pathname) ?? READING_VERB.exec(pathname))?.[0];
  if (verb) return `Its path ends in "${verb}".`;
  const target = request.headers.find((header) => isNamed(header, 'x-amz-target'))?.value ?? '';
  if (READING_TARGET.test(target)) return `Its operation is ${target}.`;
  const isSelect = textsOf(request).some(
    ({ within, text }) =>
      (within === 'text' || QUERY_KEY.test(within.param)) &&
      isQueryText(text) &&
      /\b(?:from|where|limit|fields)\b/i.test(text),
  );
  return isSelect ? 'It sends a query that has no word for writing.' : undefined;
}
