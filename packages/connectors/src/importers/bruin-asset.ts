import type { ColumnType } from '@penstock/model';
import { InvalidError, isJsonObject } from '@penstock/model';
import * as z from 'zod';
import { flag, harmless, offFlag, readShape, readYaml } from './bruin-yaml.ts';

const FILE = 'The Bruin asset';

const plain = z.string().refine((text) => !/\{[{%]/.test(text), 'is a Jinja template, which Penstock lacks');
const only = (value: string) =>
  z
    .literal(value, { error: ({ input }) => `"${input}" is an option that Penstock lacks; it has only ${value}` })
    .optional();
const documentation = {
  description: z.string().optional(),
  owner: harmless,
  tags: harmless,
  domains: harmless,
  meta: harmless,
};
const noChecks = z.array(z.unknown()).max(0, 'quality checks are an option that Penstock lacks').optional();

const columnSchema = z.strictObject({
  ...documentation,
  name: plain,
  type: z.string().optional(),
  primary_key: flag.default(false),
  // ingestr updates every column, whatever this says.
  update_on_merge: harmless,
  nullable: only('true'),
  checks: noChecks,
});

const assetSchema = z.strictObject({
  ...documentation,
  name: plain,
  type: z.literal('ingestr'),
  uri: harmless,
  depends: z.array(z.unknown()).default([]),
  connection: plain.optional(),
  materialization: z
    .strictObject({ type: only('table'), strategy: plain.optional(), incremental_key: plain.optional() })
    .default({}),
  columns: z.array(columnSchema).default([]),
  custom_checks: noChecks,
  parameters: z.strictObject({
    source: only('http'),
    source_connection: plain,
    source_table: plain.default(''),
    file_type: plain.optional(),
    destination: only('postgres'),
    destination_connection: plain.optional(),
    incremental_strategy: plain.optional(),
    incremental_key: plain.optional(),
    enforce_schema: flag.default(false),
    schema_contract: only('evolve'),
    schema_naming: only('direct'),
    no_inference: offFlag,
    trim_whitespace: offFlag,
    stream: offFlag,
    cdc: offFlag,
  }),
});

export type BruinAsset = z.output<typeof assetSchema>;

export function readAsset(text: string): BruinAsset {
  const asset = readYaml(text, FILE);
  const type = isJsonObject(asset) ? asset.type : undefined;
  if (type !== 'ingestr') {
    const found = typeof type === 'string' ? `its type is "${type}"` : 'it has no type';
    throw new InvalidError(`This is not a Bruin HTTP asset: ${found}, and Penstock runs only "type: ingestr".`);
  }
  return readShape(assetSchema, asset, FILE);
}

const TYPE_NAMES: [RegExp, ColumnType][] = [
  [/^(string|text|n?varchar|n?char|character( varying)?|uuid)$/, 'text'],
  [/^((tiny|small|big)?int(eger|\d+)?|long)$/, 'integer'],
  [/^(decimal|numeric|number)$/, 'decimal'],
  [/^(float\d*|double( precision)?|real)$/, 'float'],
  [/^bool(ean)?$/, 'boolean'],
  [/^date$/, 'date'],
  [/^(datetime|timestamp(tz|_n?tz| with(out)? time zone)?)$/, 'timestamp'],
  [/^jsonb?$/, 'json'],
];

/** A length or precision is left off, since Penstock neither cuts nor rounds. */
export function columnTypeOf(column: string, written: string): ColumnType {
  const name = written.toLowerCase().replace(/\s*\(.*\)/, '');
  const found = TYPE_NAMES.find(([pattern]) => pattern.test(name));
  if (found) return found[1];
  throw new InvalidError(
    `Column "${column}" has the type "${written}", which Penstock lacks. Use one of ${TYPE_NAMES.map(([, type]) => type).join(', ')}.`,
  );
}
