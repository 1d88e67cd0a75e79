import { jsonSchemaOf, modelHeadSchema, pipeSchema } from '@penstock/model';
import { expect, test } from 'vitest';
import { catalog } from '../../src/index.ts';

const WIDGETS = {
  template: 'text with references',
  jsonata: 'JSONata',
  sql: 'SQL',
  headers: 'list of `{name, value, enabled, description}`',
  pairs: 'list of `{name, value}`',
  body: '`{json}`, `{form}`, `{multipart}` or `{text}`',
  steps: 'list of [steps](shaping.md#the-steps)',
  columns: 'column name → type, or `{type, format}`',
};
const KINDS = { string: 'text', integer: 'whole number', number: 'number', boolean: 'boolean', object: 'object' };

function kindOf(schema) {
  if (WIDGETS[schema.widget]) return WIDGETS[schema.widget];
  if (schema.enum || schema.const) return (schema.enum ?? [schema.const]).map((value) => `\`${value}\``).join(', ');
  if (schema.oneOf) return 'see [Paging](#paging)';
  if (schema.anyOf) return schema.anyOf.map(kindOf).join(' or ');
  if (schema.type === 'array') return `list of ${kindOf(schema.items)}s`;
  return [schema.type]
    .flat()
    .map((type) => KINDS[type])
    .join(' or ');
}

/** A table row for each field, and for the fields inside it. */
function rowsOf({ properties, required = [] }, prefix = '') {
  return Object.entries(properties).flatMap(([name, schema]) => {
    if (!schema.description) return [];
    const shownDefault = JSON.stringify(schema.default);
    const fallback = required.includes(name)
      ? 'required'
      : [undefined, '""', '[]', '{}'].includes(shownDefault)
        ? ''
        : `\`${shownDefault}\``;
    const row = `| \`${prefix}${name}\` | ${kindOf(schema)} | ${fallback} | ${schema.description.replace(/[$*]/g, '\\$&')} |`;
    return [row, ...(schema.properties ? rowsOf(schema, `${prefix}${name}.`) : [])];
  });
}

const tableOf = (rows) => ['| Field | Type | Default | Meaning |', '|---|---|---|---|', ...rows].join('\n');
const sharedBy = (lists) => lists[0].filter((row) => lists.every((list) => list.includes(row)));
const without = (rows, ...others) => rows.filter((row) => !others.flat().includes(row));

function nodeReference() {
  const schemas = Object.fromEntries(catalog.definitions.map(({ type, schema }) => [type, jsonSchemaOf(schema)]));
  const rows = (type) => rowsOf(schemas[type]);
  const common = sharedBy(Object.keys(schemas).map(rows));
  const groups = {
    Requests: without(sharedBy(['http-collector', 'http-sensor', 'http-exporter'].map(rows)), common),
    Reading: without(sharedBy(['http-collector', 'http-sensor', 'file-collector'].map(rows)), common),
  };
  const nodes = catalog.definitions.map(({ type, description: summary }) => {
    const taken = Object.keys(groups).filter((name) => groups[name].every((row) => rows(type).includes(row)));
    const also = taken.length
      ? ` It also takes the fields under ${taken.map((name) => `[${name}](#${name.toLowerCase()})`).join(' and ')}.`
      : '';
    return `## \`${type}\`\n\n${summary}${also}\n\n${tableOf(without(rows(type), common, ...taken.map((name) => groups[name])))}`;
  });
  const pagings = schemas['http-collector'].properties.paging.oneOf;
  const endings = sharedBy(pagings.map((schema) => rowsOf(schema)));
  const paging = pagings.map((schema) => {
    const own = without(rowsOf(schema), endings);
    return `### \`${schema.properties.type.const}\`\n\n${schema.description}${own.length ? `\n\n${tableOf(own)}` : ''}`;
  });
  return `${[
    '# Nodes',
    'Every field of a model. `npm run docs` makes this page from the specs. [The model](model.md) explains how they fit together.',
    `## The model\n\nBeside \`nodes\` and \`pipes\`:\n\n${tableOf(rowsOf(jsonSchemaOf(modelHeadSchema)))}`,
    `## A pipe\n\n${tableOf(rowsOf(jsonSchemaOf(pipeSchema)))}`,
    `## Every node\n\nBeside its \`type\`:\n\n${tableOf(common)}`,
    ...nodes,
    ...Object.entries(groups).map(([name, shared]) => `## ${name}\n\n${tableOf(shared)}`),
    `## Paging\n\n\`paging\` has one of the types below, and any of these. [Paging](paging.md) has the rules.\n\n${tableOf(endings)}`,
    ...paging,
  ].join('\n\n')}\n`;
}

test('the node reference is made from the specs (npm run docs rewrites it)', async () => {
  await expect(nodeReference()).toMatchFileSnapshot('../../../../docs/nodes.md');
});
