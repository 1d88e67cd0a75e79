import * as z from 'zod';
import { isJsonObject } from '../json.ts';
import type { FieldHints } from './fields.ts';

export type FieldPath = (string | number)[];

/** A setting that is there, and whose schema gives it a widget or calls it secret. */
export interface HintedField {
  path: FieldPath;
  value: unknown;
  hints: FieldHints;
}

/** The options of a union that a value may be meant as. A draft need not fit any of them. */
function optionsFor(union: z.ZodUnion, value: unknown): readonly z.core.$ZodType[] {
  if (!(union instanceof z.ZodDiscriminatedUnion)) return union.options;
  const name = union.def.discriminator;
  const tag = isJsonObject(value) ? value[name] : undefined;
  const fitting = union.options.filter(
    (option) => option instanceof z.ZodObject && option.shape[name].safeParse(tag).success,
  );
  return fitting.length > 0 ? fitting : union.options;
}

/** The one walk that finds the templates, expressions and secrets of a node or connection, in the schema's order. */
export function hintedFields(schema: z.core.$ZodType, value: unknown, path: FieldPath = []): HintedField[] {
  if (value === undefined) return [];
  const hints: FieldHints | undefined = z.globalRegistry.get(schema) as FieldHints | undefined;
  // Steps have a control of their own, and references within.
  if ((hints?.widget && hints.widget !== 'steps') || hints?.secret) return [{ path, value, hints }];
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodNullable)
    return hintedFields(schema.unwrap(), value, path);
  if (schema instanceof z.ZodUnion) {
    const found = optionsFor(schema, value).flatMap((option) => hintedFields(option, value, path));
    return [...new Map(found.map((field) => [JSON.stringify(field.path), field])).values()];
  }
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.flatMap((item, index) => hintedFields(schema.element, item, [...path, index]));
  if (!isJsonObject(value)) return [];
  if (schema instanceof z.ZodRecord)
    return Object.entries(value).flatMap(([key, item]) => hintedFields(schema.valueType, item, [...path, key]));
  if (!(schema instanceof z.ZodObject)) return [];
  return Object.entries(schema.shape).flatMap(([key, inner]) => hintedFields(inner, value[key], [...path, key]));
}
