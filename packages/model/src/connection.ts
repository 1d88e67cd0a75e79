import * as z from 'zod';
import { type FieldHints, field, type headerRow, type RateLimit, rateLimit, text } from './nodes/fields.ts';
import type { Report } from './validation/problem.ts';

/** The settings of one auth scheme, which `type` names. */
export type Auth = { type: string; [setting: string]: unknown };

/**
 * What must not be in a model: where a service is, and how to get in. These settings mean the same in every type that
 * has them.
 */
export type Connection = {
  url: string;
  headers: z.output<typeof headerRow>[];
  secrets: Record<string, string>;
  auth?: Auth;
  rateLimit?: RateLimit;
  proxy?: string;
  ca?: string;
  cert?: string;
  key?: string;
};

/** A connection as it is written. */
export type ConnectionDocument = Omit<Connection, 'headers' | 'secrets'> & {
  headers?: z.input<typeof headerRow>[];
  secrets?: Record<string, string>;
};

/** All that the workspace, the engine and the editor know about a type of connection. It runs in the browser too. */
export interface ConnectionDefinition<Settings extends Connection = Connection> {
  type: string;
  title: string;
  icon: 'globe' | 'database' | 'bucket';
  /** Those of its URL, from which a connection's type follows. The first is the usual one. */
  schemes: readonly string[];
  /** Validation, the editor's form and the masking of secrets all derive from it. */
  schema: z.ZodObject;
  /** Settings that it once took without using them, and now passes over. */
  ignored?: readonly string[];
  /** What the schema cannot say. No message may quote a value, which could be secret. */
  check?(connection: Settings, report: Report): void;
  /** Where its requests go, if it is reached over HTTP. */
  baseUrl?(connection: Settings): string;
}

export type ConnectionOf<Fields extends z.ZodRawShape> = Connection & z.output<z.ZodObject<Fields>>;

export function defineConnection<Fields extends z.ZodRawShape & { url: z.ZodString }>({
  fields,
  ...definition
}: Omit<ConnectionDefinition<NoInfer<ConnectionOf<Fields>>>, 'schema'> & { fields: Fields }): ConnectionDefinition {
  return { ...definition, schema: z.strictObject(fields) };
}

export const PEM_HINTS = { widget: 'multiline', advanced: true } satisfies FieldHints;

/** For `$secrets.name`. */
export const secretsField = (hints: FieldHints = {}) =>
  field(z.record(z.string(), z.string()).default({}), 'Secrets', 'Values for $secrets.name.', {
    secret: true,
    ...hints,
  });

/** Of a type that is reached over HTTP. */
export const trafficFields = {
  rateLimit: field(rateLimit.optional(), 'Rate limit', 'Shared by all nodes, runs and workers on this connection.'),
  proxy: field(text.optional(), 'Proxy', 'An http or https proxy, in place of HTTP_PROXY and HTTPS_PROXY.', {
    widget: 'url',
    advanced: true,
  }),
};

export const tlsFields = {
  ca: field(text.optional(), 'Certificate authority', 'A private CA to trust, as PEM.', PEM_HINTS),
  cert: field(text.optional(), 'Client certificate', 'As PEM.', PEM_HINTS),
  key: field(text.optional(), 'Client key', 'As PEM.', { secret: true, ...PEM_HINTS }),
};

export const isHttpUrl = (url: string): boolean => /^https?:\/\/[^/]/i.test(url) && URL.canParse(url);

export function checkHttpUrl(url: string | undefined, path: string[], report: Report): void {
  if (url !== undefined && !isHttpUrl(url.trim())) report(path, 'This must be an http:// or https:// URL.');
}

export const connectionVariable = (name: string): string =>
  `PENSTOCK_CONN_${name.toUpperCase().replace(/[^A-Z0-9]/g, '_')}`;
