import type { Format } from '@penstock/model';
import { csv, headlessCsv } from './csv.ts';
import type { FormatDefinition } from './definition.ts';
import { html } from './html.ts';
import { json, jsonLines } from './json.ts';
import { parquet } from './parquet.ts';
import { text } from './text.ts';
import { xlsx } from './xlsx.ts';
import { xml } from './xml.ts';

/** Every format, by the name that a model gives it. */
export const FORMATS = {
  json,
  jsonl: jsonLines,
  csv,
  csv_headless: headlessCsv,
  xml,
  parquet,
  xlsx,
  html,
  text,
} satisfies Record<Format, FormatDefinition>;

/** The names of the formats whose definitions have these members. */
export type FormatWith<Members> = { [Name in Format]: (typeof FORMATS)[Name] extends Members ? Name : never }[Format];
export type WritableFormat = FormatWith<{ lines: unknown } | { write: unknown }>;

export const FORMAT_NAMES = Object.keys(FORMATS) as Format[];
export const definitionOf = (format: Format): FormatDefinition => FORMATS[format];

export const isText = (format: Format): format is FormatWith<{ kind: 'text' }> => FORMATS[format].kind === 'text';
export const isBinary = (format: Format | undefined): boolean => format !== undefined && !isText(format);

export const mediaTypeOf = (format: Format): string => definitionOf(format).mediaTypes[0] ?? 'application/octet-stream';

export function readExtensionsOf(format: Format): string[] {
  const { extensions, readsExtensions = [] } = definitionOf(format);
  return [...extensions, ...readsExtensions];
}

/** The format that an exporter writes for each extension. */
export const WRITTEN_EXTENSIONS = new Map(
  FORMAT_NAMES.filter((name): name is WritableFormat => 'lines' in FORMATS[name] || 'write' in FORMATS[name]).flatMap(
    (name) => definitionOf(name).extensions.map((extension) => [extension, name] as const),
  ),
);

/** Matches a `#csv` or the like at the end of a path, and captures the word. */
export const FORMAT_SUFFIX = new RegExp(
  `#(${FORMAT_NAMES.flatMap((name) => [name, ...readExtensionsOf(name)]).join('|')})$`,
  'i',
);
