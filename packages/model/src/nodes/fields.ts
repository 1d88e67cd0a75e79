import * as z from 'zod';
import { ExactNumber, isJsonObject, type Json, type JsonObject } from '../json.ts';
import type { SqlSyntax } from '../references.ts';

export type FieldTab =
  'settings' | 'request' | 'headers' | 'response' | 'paging' | 'sync' | 'reliability' | 'description';

/** What the editor's forms, the JSON Schema and the node reference know about a field, beside its type. */
export interface FieldHints {
  tab?: FieldTab;
  /** Folded away until asked for. */
  advanced?: boolean;
  /** Where the type alone does not say how to edit it. It also tells which texts take references. */
  widget?:
    | 'template'
    | 'path'
    | 'table'
    | 'jsonata'
    | 'sql'
    | 'multiline'
    | 'connection'
    | 'method'
    | 'url'
    | 'parameters'
    | 'headers'
    | 'pairs'
    | 'body'
    | 'rows'
    | 'columns'
    | 'time-format'
    | 'time-zone'
    | 'steps'
    | 'hidden';
  placeholder?: string;
  /** Of a `sql` widget. */
  syntax?: SqlSyntax | undefined;
  /** Of a `connection` widget: the type of connection that it takes. */
  connectionType?: string;
  /** Never shown. Of a `url` or `parameters` widget, only the credentials in it are hidden. */
  secret?: boolean;
}

export function field<T extends z.ZodType>(schema: T, title: string, description: string, hints: FieldHints = {}): T {
  return schema.meta({ title, description, ...hints });
}

export const text = z.string().min(1);
export const seconds = z.number().positive().max(2_000_000);
export const statuses = z.array(z.int().min(100).max(599));

// Checked in place: a copy made by zod would lose a `__proto__` key and cost time on a large table.
export const jsonValue = z.custom<Json>((value) => value !== undefined, 'is required');
export const jsonObject = z.custom<JsonObject>(isJsonObject, 'must be an object').meta({ type: 'object' });

type Scalar = string | number | boolean | ExactNumber;
export const scalar = z
  .custom<Scalar>(
    (value) => ['string', 'number', 'boolean'].includes(typeof value) || value instanceof ExactNumber,
    'must be text, a number, true or false',
  )
  .meta({ type: ['string', 'number', 'boolean'] });

/** Text, for which people also write a bare number or true. */
const looseText = scalar.transform(String);

export const pair = z.strictObject({ name: text, value: looseText });

/** An `optional` one is left out where its value is null or empty. */
export const queryEntry = pair.extend({ optional: z.boolean().optional() });

export const headerRow = z.strictObject({
  name: z.string(),
  value: looseText,
  enabled: z.boolean().default(true),
  description: z.string().optional(),
});

export const body = z.union(
  [
    z.strictObject({ json: jsonValue }),
    z.strictObject({ form: z.array(pair) }),
    z.strictObject({ multipart: z.array(pair.extend({ filename: z.string().optional() })) }),
    z.strictObject({ text: z.string() }),
  ],
  'must be one of {"json": value}, {"form": [{name, value}]}, {"multipart": [{name, value, filename}]} and {"text": "…"}',
);

export const USUAL_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE', 'HEAD', 'OPTIONS'];

export const method = z
  .string()
  .regex(
    /^(?!(?:CONNECT|TRACE)$)[A-Z][A-Z0-9_-]*$/,
    'must be a method in upper case, such as GET or PROPFIND, and neither CONNECT nor TRACE',
  );

export const methodField = (usual: string, hints: FieldHints = {}) =>
  field(method.default(usual), 'Method', 'The HTTP method.', { widget: 'method', ...hints });

export const rateLimit = z.strictObject({
  requests: field(z.int().positive(), 'Requests', 'The most requests in any one window.'),
  perSeconds: field(seconds, 'Per seconds', 'The length of the window.'),
});

export const commonFields = {
  id: field(text.max(200), 'Id', 'Names the node in pipes, messages and on the command line.', { tab: 'description' }),
  label: field(z.string().optional(), 'Label', 'Shown on the canvas in place of the id.', { tab: 'description' }),
  description: field(z.string().optional(), 'Description', 'Notes for whoever reads the model.', {
    tab: 'description',
    widget: 'multiline',
  }),
  position: field(z.strictObject({ x: z.number(), y: z.number() }).optional(), 'Position', 'Its place on the canvas.', {
    widget: 'hidden',
  }),
};

export type Pair = z.output<typeof pair>;
export type Body = z.output<typeof body>;
export type Method = z.output<typeof method>;
export type RateLimit = z.output<typeof rateLimit>;
