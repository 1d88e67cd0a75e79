import { hashParts } from '@penstock/engine/runtime';
import { encodeBody, type HttpRequest } from '@penstock/http';
import {
  type Body,
  fill,
  fillJson,
  fillLoosely,
  fillText,
  type Header,
  headerValueProblem,
  ignoredReason,
  isLeftOut,
  isNamed,
  type Json,
  type Pair,
  PenstockError,
  type Reference,
  type Resolve,
  referencesIn,
  requiredText,
} from '@penstock/model';
import type { RequestSettings } from '../settings/request.ts';
import { appendParameter } from './query.ts';
import { fillUrl } from './url.ts';

/** A request with its references resolved and its body not yet encoded, so that paging can still change it. */
export interface Draft extends Omit<HttpRequest, 'body'> {
  body?: Body | undefined;
}

const identities = new WeakMap<Draft, string>();

/** The same for two drafts that ask the same. A draft does not change once it has been asked about. */
export function identityOf(draft: Draft): string {
  const identity = identities.get(draft) ?? hashParts(draft.method, draft.url, draft.headers, draft.body);
  identities.set(draft, identity);
  return identity;
}

/** `shared` are the connection's headers, which may name the Content-Type too. */
export async function encodeDraft({ body, ...rest }: Draft, shared: Header[] = []): Promise<HttpRequest> {
  return body ? { ...rest, body: await encodeBody(body, [...rest.headers, ...shared]) } : rest;
}

/** The method, URL and headers. The URL may still be a path under the connection's. */
export function draftTarget(
  node: RequestSettings,
  resolve: Resolve,
  mayEndEmpty?: (reference: Reference) => boolean,
): Draft {
  const inQuery = (template: string): string =>
    fill(template, (reference) => requiredText(reference, resolve, 'query'));
  let url = fillUrl(node.url.trim(), resolve, mayEndEmpty);
  const isBlank = (value: string): boolean =>
    referencesIn(value).some((reference) => resolve(reference) === null) || inQuery(value) === '';
  for (const { name, value, optional } of node.query)
    if (!optional || !isBlank(value)) url = appendParameter(url, inQuery(name), inQuery(value));
  const headers = node.headers.filter(({ enabled }) => enabled).map((header) => fillHeader(header, resolve));
  return { method: node.method, url, headers };
}

export function draftRequest(node: RequestSettings, resolve: Resolve, shared: Header[] = []): Draft {
  const target = draftTarget(node, resolve);
  return node.body ? { ...target, body: fillBody(node.body, resolve, [...target.headers, ...shared]) } : target;
}

const isPage = ({ source }: Reference): boolean => source === 'page';

export const withPage =
  (resolve: Resolve, value: Json): Resolve =>
  (reference) =>
    isPage(reference) ? value : resolve(reference);

/** The request with `value` for `$page.value`. Null, as before the first cursor, is empty text outside JSON. */
export function draftPage(node: RequestSettings, resolve: Resolve, shared: Header[], value: Json): Draft {
  const target = draftTarget(node, withPage(resolve, value ?? ''), isPage);
  if (!node.body) return target;
  return { ...target, body: fillBody(node.body, withPage(resolve, value), [...target.headers, ...shared]) };
}

function fillHeader({ name, value }: Header, resolve: Resolve): Header {
  if (ignoredReason({ name, value })) return { name, value };
  const header = {
    name,
    value: fill(value, (reference) => requiredText(reference, resolve, 'headers', `header ${name}`)),
  };
  const problem = headerValueProblem(header);
  if (problem) throw new PenstockError(problem, { field: 'headers' });
  return header;
}

export function fillBody(body: Body, resolve: Resolve, headers: Header[]): Body {
  const fillPair = ({ name, value }: Pair): Pair => ({
    name: fillLoosely(name, resolve),
    value: fillLoosely(value, resolve),
  });
  const isSent = ({ value }: Pair) => !isLeftOut(value, resolve);
  if ('json' in body) return { json: fillJson(body.json, resolve) };
  if ('form' in body) return { form: body.form.filter(isSent).map(fillPair) };
  if ('text' in body) {
    return {
      text: fillText(body.text, resolve, headers.find((header) => isNamed(header, 'content-type'))?.value ?? ''),
    };
  }
  const multipart = body.multipart
    .filter(isSent)
    .map(({ filename, ...pair }) =>
      filename === undefined ? fillPair(pair) : { ...fillPair(pair), filename: fillLoosely(filename, resolve) },
    );
  return { multipart };
}
