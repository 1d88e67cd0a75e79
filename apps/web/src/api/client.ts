import { PenstockError, parseJson, stringifyJson } from '@penstock/model';
import {
  type Failure,
  failureSchema,
  ROUTES,
  type RouteInput,
  type RouteName,
  type RouteReply,
  routeUrl,
} from '@penstock/model/api';
import { errorText } from '../wording/errors.ts';

/** A call that the server refused, or with the reason `offline`, that never reached it. */
export class ApiError extends PenstockError {
  readonly reason: Failure['reason'] | 'offline';
  readonly problems: Failure['problems'];

  constructor(failure: Omit<Failure, 'reason'> & { reason: ApiError['reason'] }) {
    super(errorText(failure), { code: failure.code, field: failure.field });
    this.reason = failure.reason;
    this.problems = failure.problems;
  }
}

export const reasonOf = (error: unknown): ApiError['reason'] | undefined =>
  error instanceof ApiError ? error.reason : undefined;

function encode(body: unknown): Pick<RequestInit, 'body' | 'headers'> {
  if (body === undefined) return {};
  if (body instanceof Blob) return { body, headers: { 'Content-Type': 'application/octet-stream' } };
  return { body: stringifyJson(body), headers: { 'Content-Type': 'application/json' } };
}

function refusal(status: number, text: string): ApiError {
  try {
    return new ApiError(failureSchema.parse(parseJson(text)));
  } catch {
    // Not Penstock's own answer, so a proxy in front of it gave this one.
    const reason = status >= 502 && status <= 504 ? 'offline' : 'internal';
    return new ApiError({ reason, message: `The server answered with status ${status}.` });
  }
}

type CallOptions = Pick<RequestInit, 'signal' | 'keepalive'>;

async function call<Name extends RouteName, Reply>(
  name: Name,
  input: RouteInput<Name>,
  options: CallOptions,
  read: (response: Response) => Promise<Reply>,
): Promise<Reply> {
  const request = { method: ROUTES[name].method, ...encode((input as { body?: unknown }).body), ...options };
  try {
    const response = await fetch(routeUrl(name, input), request);
    if (!response.ok) throw refusal(response.status, await response.text());
    return await read(response);
  } catch (error) {
    if (error instanceof ApiError || options.signal?.aborted) throw error;
    throw new ApiError({ reason: 'offline', message: 'The Penstock server does not answer. Is it still running?' });
  }
}

/** Calls a route of the server. Numbers keep all their digits both ways. */
export async function api<Name extends RouteName>(
  name: Name,
  input: RouteInput<Name>,
  options: CallOptions = {},
): Promise<RouteReply<Name>> {
  const text = await call(name, input, options, (response) => response.text());
  return (text === '' ? undefined : parseJson(text)) as RouteReply<Name>;
}

/** The same for a route that answers with a file. A plain link would hide the reason for a refusal. */
export const apiDownload = <Name extends RouteName>(name: Name, input: RouteInput<Name>) =>
  call(name, input, {}, async (response) => ({ file: await response.blob(), headers: response.headers }));

export const apiFile = async <Name extends RouteName>(name: Name, input: RouteInput<Name>): Promise<Blob> =>
  (await apiDownload(name, input)).file;
