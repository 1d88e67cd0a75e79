import * as z from 'zod';
import { field, text } from './fields.ts';

export const format = z.enum(['json', 'jsonl', 'csv', 'csv_headless', 'xml', 'parquet', 'xlsx', 'html', 'text']);
export const columnType = z.enum(['text', 'integer', 'decimal', 'float', 'boolean', 'date', 'timestamp', 'json']);

export const columnSetting = z.union(
  [columnType, z.strictObject({ type: columnType, format: text.optional() })],
  `must be one of ${columnType.options.join(', ')}, or {"type": "date", "format": "%d/%m/%Y"}`,
);

const common = { tab: 'response' } as const;
const rare = { tab: 'response', advanced: true } as const;

/** How the bytes of a reply or file become rows. */
export const readingFields = {
  format: field(
    format.optional(),
    'Format',
    "By default from the URL's #suffix, the Content-Type or the extension.",
    common,
  ),
  rootPath: field(
    z.string().optional(),
    'Root path',
    'Dotted path to the rows. * takes every element; a final ? allows none.',
    {
      ...common,
      placeholder: 'data.items',
    },
  ),
  layout: field(
    z.enum(['columns', 'header-first']).optional(),
    'Layout',
    'For JSON with a list for each column (columns), or a list for each row below a list of names (header-first).',
    { ...common, placeholder: 'records' },
  ),
  columnsPath: field(
    text.optional(),
    'Column names at',
    'JSON rows that are lists: the dotted path to their names, from the top of the document.',
    { ...rare, placeholder: 'meta.fields' },
  ),
  keyColumn: field(text.optional(), 'Key column', 'A column for the key that the last * of the root path stands for.', {
    ...rare,
    placeholder: 'id',
  }),
  selector: field(text.optional(), 'Table selector', 'HTML: a CSS selector for the table. The first by default.', {
    ...rare,
    placeholder: '#prices',
  }),
  columns: field(
    z.record(z.string(), columnSetting).optional(),
    'Column types',
    'A value that does not fit is an error.',
    {
      ...common,
      widget: 'columns',
    },
  ),
  carry: field(
    z.record(z.string(), text).optional(),
    'Carry',
    'Copies columns of the driving row into its results: the new name, then the column to copy.',
    common,
  ),
  filter: field(text.optional(), 'Filter', 'JSONata over {status, headers, text, body}. Its result is the rows.', {
    ...rare,
    widget: 'jsonata',
    placeholder: 'body.data[total > 0]',
  }),
  timeField: field(text.optional(), 'Time field', 'Moves this column to "time", as a timestamp.', rare),
  includeHeaders: field(
    z.boolean().default(false),
    'Include headers',
    'Adds each reply header but Set-Cookie as a column.',
    rare,
  ),
  encoding: field(text.optional(), 'Encoding', "Overrides the Content-Type's charset. The default is UTF-8.", {
    ...rare,
    placeholder: 'windows-1252',
  }),
  zipEntry: field(text.optional(), 'Zip entry', 'The files to read from a zip or tar: a name or a glob.', {
    ...rare,
    placeholder: 'orders_*.csv',
  }),
  sheet: field(
    z.union([text, z.int().positive()]).optional(),
    'Sheet',
    'xlsx: its name or number, or * for all. The first by default.',
    rare,
  ),
  sourceColumn: field(text.optional(), 'Source column', 'A column for the file or sheet that each row came from.', {
    ...rare,
    placeholder: 'file',
  }),
  separator: field(text.optional(), 'Separator', 'CSV: comma, semicolon, tab and bar are recognised without it.', rare),
  quote: field(
    z.enum(['double', 'backslash', 'none']).optional(),
    'Quoting',
    'CSV: a quote inside quotes is doubled (the default) or follows a backslash. With none, quotes are plain text.',
    { ...rare, placeholder: 'Default' },
  ),
  commentSymbol: field(text.optional(), 'Comment symbol', 'CSV: lines that start with it are dropped.', rare),
  skipLines: field(
    z.int().min(0).optional(),
    'Skip lines',
    'CSV, xlsx and HTML: lines above the header. With 0, no line is dropped as a title.',
    rare,
  ),
  endAt: field(text.optional(), 'End at', 'CSV, xlsx and HTML: the text that the first footer line starts with.', rare),
  keepTotals: field(
    z.boolean().optional(),
    'Keep totals',
    'CSV, xlsx and HTML: keeps a last row that adds up the others.',
    rare,
  ),
  nullValues: field(z.array(z.string()).default([]), 'Null values', 'CSV, xlsx and HTML: texts to read as null.', {
    ...rare,
    placeholder: 'NA',
  }),
  ignoreEmptyLines: field(z.boolean().default(true), 'Ignore empty lines', 'CSV: drops blank rows.', rare),
  allowIncompleteLines: field(
    z.boolean().default(false),
    'Allow incomplete lines',
    'CSV and JSON lists: pads short rows with nulls.',
    rare,
  ),
};

export type Format = z.output<typeof format>;
export type ColumnType = z.output<typeof columnType>;
export type ReadingSettings = z.output<z.ZodObject<typeof readingFields>>;
