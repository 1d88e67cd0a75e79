import { type Fix, type Format, PenstockError, shorten } from '@penstock/model';
import type { PageSettings } from './content.ts';

/** A format, or CSV whose name says that tabs separate it. */
type Named = Format | 'tsv';

const BY_WORD = new Map<string, Named>([
  ...(['json', 'jsonl', 'csv', 'csv_headless', 'tsv', 'xml', 'parquet', 'xlsx'] as const).map(
    (word): [string, Named] => [word, word],
  ),
  ['ndjson', 'jsonl'],
  ['jsonlines', 'jsonl'],
  ['geojson', 'json'],
  ['tab-separated-values', 'tsv'],
  ['comma-separated-values', 'csv'],
  ['vnd.apache.parquet', 'parquet'],
  ['vnd.openxmlformats-officedocument.spreadsheetml.sheet', 'xlsx'],
]);

const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[\s\S]*?-->\s*){0,5}<(?:!doctype\s+html|html)[\s>]/i;
const TWO_JSON_LINES = /^\s*\{\s*".*\}[ \t]*[\r\n]\s*\{\s*"/;

export const isBinary = (format: Format | undefined): format is 'parquet' | 'xlsx' =>
  format === 'parquet' || format === 'xlsx';

export interface Naming {
  /** What follows the # of a URL. */
  suffix?: string;
  /** Lower case, without parameters. */
  mediaType?: string;
  /** The Content-Type says header=absent. */
  lacksHeader?: boolean;
  /** The file's names, the innermost first. */
  fileNames: string[];
}

export function splitName(name: string): { fileName: string; suffix?: string } {
  const url = /^https?:\/\/[^/?#]*([^?#]*)[^#]*(?:#(.*))?/is.exec(name);
  return url ? { fileName: url[1] ?? '', suffix: url[2] } : { fileName: name };
}

function byMediaType(mediaType = ''): Named | undefined {
  const subtype = mediaType.replace(/^[^/]*\/(x-)?/, '');
  if (subtype === 'xhtml+xml') return undefined;
  return BY_WORD.get(subtype) ?? BY_WORD.get(subtype.replace(/^.*\+/, ''));
}

function byExtension(fileName: string): Named | undefined {
  const extension = /\.(\w+)$/.exec(fileName.toLowerCase().replace(/\.(gz|gzip|zip)$/, ''))?.[1];
  return BY_WORD.get(extension ?? '');
}

/** The format that the modeller or the sender names, if any. */
export function namedFormat(
  naming: Naming,
  settings: PageSettings,
): { format?: Format; isChosen: boolean; isTabbed: boolean } {
  const suffix = naming.suffix?.toLowerCase();
  const bySuffix = suffix === 'text' || suffix === 'html' ? suffix : BY_WORD.get(suffix ?? '');
  const chosen = settings.format ?? bySuffix ?? (settings.selector === undefined ? undefined : 'html');
  // A server's page is more often a sign-in or an error than the data, whatever its URL.
  const isSavedPage = naming.mediaType === undefined && /\.html?$/i.test(naming.fileNames[0] ?? '');
  const hints = [chosen, byMediaType(naming.mediaType), ...naming.fileNames.map(byExtension)];
  const named = hints.find(Boolean) ?? (isSavedPage ? 'html' : undefined);
  const csv = naming.lacksHeader && !chosen ? 'csv_headless' : 'csv';
  const format = named === 'tsv' || named === 'csv' ? csv : named;
  return { format, isChosen: chosen !== undefined, isTabbed: hints.includes('tsv') };
}

/** A setting that was passed over would give a table of another shape than was asked for. */
export function checkShapeSettings(format: Format | undefined, settings: PageSettings): void {
  if (settings.layout !== undefined && settings.columnsPath !== undefined) {
    throw new PenstockError('`layout` and `columnsPath` both say where the names of the columns are. Remove one.', {
      field: 'columnsPath',
      fixes: [unset('layout'), unset('columnsPath')],
    });
  }
  if (format === undefined || format === 'json' || format === 'jsonl') return;
  const field = (['layout', 'columnsPath', 'keyColumn'] as const).find((name) => settings[name] !== undefined);
  if (field === undefined || (field === 'keyColumn' && format === 'xml')) return;
  throw new PenstockError(`\`${field}\` is for JSON, and this is ${format}.`, { field, fixes: [unset(field)] });
}

const unset = (field: string): Fix => ({ label: `Remove ${field}`, set: { [field]: null } });

/** The format of a reply that is text, given how it starts. */
export function textFormat(head: string, naming: Naming, settings: PageSettings): Exclude<Format, 'xlsx'> {
  const { format, isChosen } = namedFormat(naming, settings);
  if (format === 'text' || format === 'html') return format;
  const isTypedHtml = /html/.test(naming.mediaType ?? '');
  const isHtml = HTML_START.test(head) || (isTypedHtml && format !== 'xml' && /^\s*</.test(head));
  if (isHtml && settings.fallbackFormat && !isChosen) return settings.fallbackFormat;
  if (!isHtml && !isChosen && format !== 'json' && TWO_JSON_LINES.test(head)) return 'jsonl';
  const found = format ?? settings.fallbackFormat;
  if (found && !isHtml && !isBinary(found)) return found;

  const start = JSON.stringify(shorten(head.trim(), 80));
  if (!isHtml && isBinary(found)) {
    throw new PenstockError(`The content is no ${found} file: it starts ${start}. Set \`format\` to what it is.`, {
      field: 'format',
    });
  }
  if (isHtml || isTypedHtml) {
    throw new PenstockError(
      `An HTML page came in place of data: it starts ${start}. Ask for data with an Accept header, such as ` +
        '"Accept: application/json", and check the URL and the sign-in; or set `format`, to html for a table in the page or to text for the page itself.',
      { field: 'headers', fixes: [{ label: 'Read a table of the page', set: { format: 'html' } }] },
    );
  }
  const likely = /^\s*[[{]/.test(head) ? 'json' : /^\s*</.test(head) ? 'xml' : 'csv';
  const type = naming.mediaType ? `the Content-Type "${naming.mediaType}" nor its` : 'a Content-Type nor the';
  throw new PenstockError(
    `Neither ${type} name says what format this is; it starts ${start}. ` +
      'Set `format` to json, jsonl, csv, csv_headless, xml, parquet, xlsx, html or text.',
    { field: 'format', fixes: [{ label: `Read as ${likely.toUpperCase()}`, set: { format: likely } }] },
  );
}
