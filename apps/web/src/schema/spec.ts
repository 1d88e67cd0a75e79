import { type FieldHints, type FieldPath, type Json, jsonSchemaOf } from '@penstock/model';
import type * as z from 'zod';

/** The part of JSON Schema that the specs use, with their hints. */
export interface FieldSpec extends FieldHints {
  title?: string;
  description?: string;
  type?: string | string[];
  default?: Json;
  const?: Json;
  enum?: string[];
  minLength?: number;
  properties?: Record<string, FieldSpec>;
  required?: string[];
  additionalProperties?: FieldSpec | boolean;
  items?: FieldSpec;
  oneOf?: FieldSpec[];
  anyOf?: FieldSpec[];
}

/** What a field's label, help and errors are tied to its input with. */
export interface InputProps {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

export interface ControlProps {
  spec: FieldSpec;
  path: FieldPath;
  required: boolean;
  /** As in the document, so perhaps of the wrong shape. */
  value: unknown;
  /** Undefined leaves the field out. */
  onChange(value: unknown): void;
}

const specs = new WeakMap<z.ZodType, FieldSpec>();

export function specOf(schema: z.ZodType): FieldSpec {
  const spec = specs.get(schema) ?? (jsonSchemaOf(schema) as FieldSpec);
  specs.set(schema, spec);
  return spec;
}

/** The fields of an object that a person fills in. */
export const editableFields = (spec: FieldSpec): [string, FieldSpec][] =>
  Object.entries(spec.properties ?? {}).filter(([, field]) => field.widget !== 'hidden' && field.const === undefined);

export const typesOf = (spec: FieldSpec): string[] => spec.anyOf?.flatMap(typesOf) ?? [spec.type ?? []].flat();

export const startsWith = (path: FieldPath, start: FieldPath): boolean =>
  start.every((step, index) => step === path[index]);
