import type { IncomingHttpHeaders } from 'node:http';

export interface SampleRequest {
  query: URLSearchParams;
  headers: IncomingHttpHeaders;
  body: string;
  /** The `{id}` of the path. */
  id: string;
}

export interface SampleReply {
  status?: number;
  headers?: Record<string, string>;
  /** Text is sent as it is, and anything else as JSON. */
  body: unknown;
}

export interface SampleRoute {
  method: 'GET' | 'POST' | 'PATCH' | 'DELETE';
  path: string;
  about: string;
  /** It shows what users have sent, which may be real data. */
  confidential?: true;
  answer(request: SampleRequest): SampleReply;
}

export const refusal = (status: number, error: string): SampleReply => ({ status, body: { error } });
