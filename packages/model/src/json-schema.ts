import * as z from 'zod';
import { OWN_FIELDS } from './defaults.ts';
import { jsonSchemaOf, modelHeadSchema, pipeSchema } from './model.ts';
import type { Catalog } from './nodes/catalog.ts';
import type { NodeDefinition } from './nodes/definition.ts';
import { field } from './nodes/fields.ts';

const settingsOf = ({ schema }: NodeDefinition): [string, z.ZodType][] =>
  Object.entries<z.ZodType>(schema.shape).filter(([name]) => !OWN_FIELDS.includes(name));

/** Beside defaults, a node may leave any setting out, and unset a setting or a named entry with null. */
function besideDefaults(definition: NodeDefinition): z.ZodType {
  const unset = z.strictObject({ name: z.string(), value: z.null() });
  const loosened = settingsOf(definition).map(([name, schema]) => {
    const list = schema instanceof z.ZodDefault ? schema.unwrap() : schema;
    const merges = (name === 'headers' || name === 'query') && list instanceof z.ZodArray;
    const setting = merges ? z.array(z.union([list.element, unset])) : schema;
    return [name, setting.nullish().meta(schema.meta() ?? {})];
  });
  return field(definition.schema.extend(Object.fromEntries(loosened)), definition.title, definition.description);
}

export function modelJsonSchema({ definitions }: Catalog) {
  const defaults = z.strictObject(
    Object.fromEntries(
      definitions.map((one) => [
        one.type,
        z
          .strictObject(Object.fromEntries(settingsOf(one)))
          .partial()
          .optional(),
      ]),
    ),
  );
  const whole = modelHeadSchema.extend({
    defaults: defaults.optional().meta(modelHeadSchema.shape.defaults.meta() ?? {}),
    nodes: z.array(z.union(definitions.map(besideDefaults))),
    pipes: z.array(pipeSchema).default([]),
  });
  const { $schema: _dialect, ...nodes } = jsonSchemaOf(z.array(z.union(definitions.map(({ schema }) => schema))));
  return {
    ...jsonSchemaOf(field(whole, 'Penstock model', 'Nodes that each produce a table, and the pipes between them.')),
    anyOf: [{ required: ['defaults'] }, { properties: { nodes } }],
  };
}
