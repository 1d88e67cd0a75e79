import type { Reply } from '@penstock/http';
import { type Format, PenstockError, shorten } from '@penstock/model';
import type { Page } from '@penstock/tables';
import { unlessUnreadable } from '../requests/judge.ts';
import { type Finding, sure, unsure } from './finding.ts';
import { openReply, type Reading, type Tools } from './source.ts';
import { countTables, isSignIn, isWebPage } from './web-page.ts';

export interface FoundFormat {
  /** Only what a run would not work out for itself. */
  reading: Reading;
  page: Page;
  findings: Finding[];
}

export interface WebPage {
  html: string;
  reading: Reading;
}

const TRUSTED_BYTES = 32 * 1024 * 1024;
const LOOKED_AT = 64 * 1024;
/** JSONP, or the prefix that keeps a browser from running the reply. */
const WRAPPED_JSON = /^(?:\)\]\}'|(?:\/\*.*?\*\/\s*)?(?:typeof .{1,100}?&&\s*)?[\w$.]+\s*\(\s*[[{])/;
const DATA_ENTRIES = ['csv', 'tsv', 'json', 'jsonl', 'ndjson', 'xml', 'parquet', 'xlsx'].map((type) => `*.${type}`);
const FALLBACK_ENCODING = 'windows-1252';

/** How to read a reply, going by its content where its labels are missing or wrong. */
export async function findFormat(reply: Reply, io: Tools['io']): Promise<FoundFormat | WebPage> {
  const label = `Content-Type is ${reply.headers['content-type'] ?? 'missing'}`;
  const opened = (reading: Reading): Promise<Page | undefined> => unlessUnreadable(openReply(reply, reading, io));
  const labelled = await opened({});
  const isBinary = labelled?.format === 'parquet' || labelled?.format === 'xlsx';
  if (labelled && (isBinary || labelled.format === undefined || reply.bytes.size > TRUSTED_BYTES)) {
    const finding = labelled.format
      ? sure('format', `The format is ${labelled.format}.`, `${label}.`)
      : unsure('format', 'The reply is empty, so its format and rows are not known.', `The status is ${reply.status}.`);
    return { reading: {}, page: labelled, findings: [finding] };
  }
  for (const format of ['parquet', 'xlsx'] as const) {
    const page = labelled ? undefined : await opened({ format });
    if (page && (await unlessUnreadable(page.hasRows())) !== undefined) {
      return {
        reading: { format },
        page,
        findings: [sure('format', `The format is ${format}.`, `${label}, but it reads as ${format}.`)],
      };
    }
  }

  const { text, reading, findings } = await readText(reply, io);
  const start = text.slice(0, LOOKED_AT).trimStart();
  if (isWebPage(start, reply.headers['content-type'])) return { html: text, reading };
  const declared = (await opened(reading))?.format;
  const format = WRAPPED_JSON.test(start) ? 'json' : formatOf(start, declared);
  if (format !== declared) reading.format = format;
  const evidence = format === declared ? `${label}, and the content agrees.` : `${label}; the content decided.`;
  const certain = format !== 'text' && format !== 'csv_headless';
  findings.unshift({ ...sure('format', DESCRIPTIONS.get(format) ?? `The format is ${format}.`, evidence), certain });
  return { reading, page: await openReply(reply, reading, io), findings };
}

/** How to read a web page, if it has a table with rows. */
export async function findTable(
  reply: Reply,
  { html, reading: given }: WebPage,
  io: Tools['io'],
): Promise<FoundFormat | undefined> {
  const reading = { ...given, format: 'html' } as const;
  const page = isSignIn(html) ? undefined : await unlessUnreadable(openReply(reply, reading, io));
  if (!page || !(await unlessUnreadable(page.hasRows()))) return undefined;
  const tables = countTables(html);
  const evidence = 'The server gave a web page, and no data, for every Accept header tried.';
  const finding =
    tables === 1
      ? sure('format', "The rows are those of the page's table.", evidence)
      : unsure(
          'format',
          `The rows are those of the first of the page's ${tables} tables. For another, set selector.`,
          evidence,
        );
  return { reading, page, findings: [finding] };
}

const DESCRIPTIONS = new Map<Format, string>([
  ['text', 'The reply is in no format that holds rows, so it is read as one text.'],
  ['csv_headless', 'The format is CSV, and its first line looks like a row rather than a header.'],
]);

/** The reply as text, with the settings that it took to get there. */
async function readText(
  reply: Reply,
  io: Tools['io'],
): Promise<{ text: string; reading: Reading; findings: Finding[] }> {
  const textWith = async (reading: Reading): Promise<string> =>
    (await openReply(reply, { ...reading, format: 'text' }, io)).text();
  const attempt = async (reading: Reading, findings: Finding[]): ReturnType<typeof readText> => {
    try {
      return { text: await textWith(reading), reading, findings };
    } catch (error) {
      if (!(error instanceof PenstockError)) throw error;
      if (error.code === 'bad-encoding' && !reading.encoding) {
        const finding = unsure(
          'encoding',
          `The text is read as ${FALLBACK_ENCODING}. Check its accents.`,
          error.message,
        );
        return attempt({ ...reading, encoding: FALLBACK_ENCODING }, [...findings, finding]);
      }
      for (const zipEntry of error.code === 'archive-entry' && !reading.zipEntry ? DATA_ENTRIES : []) {
        const finding = unsure(
          'zipEntry',
          `The archive's ${zipEntry} files are read, as one table.`,
          shorten(error.message),
        );
        const found = await unlessUnreadable(attempt({ zipEntry }, [finding]));
        if (found) return found;
      }
      throw error;
    }
  };
  return attempt({}, []);
}

function formatOf(start: string, declared: Format | undefined): Format {
  if (start.includes('\0')) {
    throw new PenstockError('The reply is binary, in none of the formats that Penstock reads.', { field: 'format' });
  }
  if (/^(?:\{\s*["}]|\[\s*(?:[[\]{"]|(?:-?[\d.e+]+|true|false|null)\s*[,\]]))/.test(start)) {
    return declared === 'jsonl' || /^\{.*\}\r?\n\s*\{/.test(start) ? 'jsonl' : 'json';
  }
  if (/^<[?!\p{L}_]/u.test(start)) return 'xml';
  const lines = cellsOf(start);
  const isCsv = declared === 'csv' || declared === 'csv_headless';
  if (declared === 'csv_headless' || declared === 'text') return declared;
  if (!lines) return isCsv || !/\n./.test(start) ? (declared ?? 'text') : isOneColumn(start) ? 'csv' : 'text';
  return isHeadless(lines) ? 'csv_headless' : 'csv';
}

const isOneColumn = (start: string): boolean => /^\p{L}\w*\r?\n(?:-?[\d.]+\s*)+$/u.test(start);

/** The cells of the first lines, if most of them have the same number. */
function cellsOf(start: string): string[][] | undefined {
  const unquoted = start.replace(/"[^"]*"/g, (cell) => cell.slice(1, -1).replace(/[,;\t|\r\n]/g, ' '));
  const lines = unquoted
    .split(/[\r\n]+/)
    .filter(Boolean)
    .slice(0, 20);
  const splits = ['\t', ';', '|', ','].map((separator) => {
    const rows = lines.map((line) => line.split(separator));
    const width = rows[Math.floor(rows.length / 2)]?.length ?? 0;
    return width > 1 ? rows.filter((row) => row.length === width) : [];
  });
  return splits.sort((one, other) => other.length - one.length).find((rows) => rows.length * 2 > lines.length);
}

function kindOf(cell: string): 'value' | 'word' | 'empty' {
  if (cell.trim() === '') return 'empty';
  return /^\s*(?:[-+]?\d[\d.,:/TZ +-]*|\S+@\S+\.\w+|https?:\S+|true|false)\s*$/i.test(cell) ? 'value' : 'word';
}

/** A header has words above values, unless its columns are years or dates. */
function isHeadless([first = [], second]: string[][]): boolean {
  const values = first.filter((cell) => kindOf(cell) === 'value');
  const isPeriod = (cell = ''): boolean => /^(?:19|20)\d\d(?:-\d\d){0,2}$|^\d+\/\d+\/\d+$/.test(cell.trim());
  const headsPeriods =
    values.every((cell) => isPeriod(cell)) && !first.every((cell, at) => !isPeriod(cell) || isPeriod(second?.[at]));
  const headsValues = first.some((cell, at) => kindOf(cell) === 'word' && kindOf(second?.[at] ?? '') === 'value');
  return values.length > 0 && !headsPeriods && !headsValues;
}
