import { type Fix, type Format, PenstockError, shorten } from '@penstock/model';
import { definitionOf, FORMAT_NAMES, type FormatWith, isBinary, isText, readExtensionsOf } from '../formats/formats.ts';
import type { PageSettings } from './content.ts';

const subtypeOf = (mediaType: string): string => mediaType.replace(/^[^/]*\/(x-)?/, '');

/** Servers put an extension where a subtype belongs, and the other way round, so one table serves both. */
const BY_WORD = new Map(
  FORMAT_NAMES.flatMap((name) =>
    [...readExtensionsOf(name), ...definitionOf(name).mediaTypes.map(subtypeOf)].map((word) => [word, name] as const),
  ),
);
const TABBED = ['tsv', 'tab-separated-values'];

const HTML_START = /^\s*(?:<\?xml[^>]*>\s*)?(?:<!--[\s\S]*?-->\s*){0,5}<(?:!doctype\s+html|html)[\s>]/i;
const TWO_JSON_LINES = /^\s*\{\s*".*\}[ \t]*[\r\n]\s*\{\s*"/;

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

function wordOfMediaType(mediaType = ''): string {
  const subtype = subtypeOf(mediaType);
  return BY_WORD.has(subtype) || subtype === 'xhtml+xml' ? subtype : subtype.replace(/^.*\+/, '');
}

const extensionOf = (fileName: string): string =>
  /\.(\w+)$/.exec(fileName.toLowerCase().replace(/\.(gz|gzip|zip)$/, ''))?.[1] ?? '';

/** The format that the modeller or the sender names, if any. */
export function namedFormat(
  naming: Naming,
  settings: PageSettings,
): { format?: Format; isChosen: boolean; isTabbed: boolean } {
  const suffix = settings.format ? '' : (naming.suffix?.toLowerCase() ?? '');
  const bySuffix = FORMAT_NAMES.find((name) => name === suffix) ?? BY_WORD.get(suffix);
  const chosen = settings.format ?? bySuffix ?? (settings.selector === undefined ? undefined : 'html');
  // A server's page is more often a sign-in or an error than the data, whatever its URL.
  const isSavedPage = naming.mediaType === undefined && /\.html?$/i.test(naming.fileNames[0] ?? '');
  const words = [suffix, wordOfMediaType(naming.mediaType), ...naming.fileNames.map(extensionOf)];
  const named = chosen ?? words.map((word) => BY_WORD.get(word)).find(Boolean) ?? (isSavedPage ? 'html' : undefined);
  const format = named === 'csv' && naming.lacksHeader && !chosen ? 'csv_headless' : named;
  return { format, isChosen: chosen !== undefined, isTabbed: words.some((word) => TABBED.includes(word)) };
}

/** A setting that was passed over would give a table of another shape than was asked for. */
export function checkShapeSettings(format: Format | undefined, settings: PageSettings): void {
  if (settings.layout !== undefined && settings.columnsPath !== undefined) {
    throw new PenstockError('`layout` and `columnsPath` both say where the names of the columns are. Remove one.', {
      field: 'columnsPath',
      fixes: [unset('layout'), unset('columnsPath')],
    });
  }
  if (format === undefined) return;
  const { shapeSettings = [] } = definitionOf(format);
  const field = (['layout', 'columnsPath', 'keyColumn'] as const).find(
    (name) => settings[name] !== undefined && !shapeSettings.includes(name),
  );
  if (field === undefined) return;
  throw new PenstockError(`\`${field}\` is for JSON, and this is ${format}.`, { field, fixes: [unset(field)] });
}

const unset = (field: string): Fix => ({ label: `Remove ${field}`, set: { [field]: null } });

/** The format of a reply that is text, given how it starts. */
export function textFormat(head: string, naming: Naming, settings: PageSettings): FormatWith<{ read: unknown }> {
  const { format, isChosen } = namedFormat(naming, settings);
  if (format === 'text' || format === 'html') return format;
  const isTypedHtml = /html/.test(naming.mediaType ?? '');
  const isHtml = HTML_START.test(head) || (isTypedHtml && format !== 'xml' && /^\s*</.test(head));
  if (isHtml && settings.fallbackFormat && !isChosen) return settings.fallbackFormat;
  if (!isHtml && !isChosen && format !== 'json' && TWO_JSON_LINES.test(head)) return 'jsonl';
  const found = format ?? settings.fallbackFormat;
  if (found && !isHtml && isText(found)) return found;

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
      `Set \`format\` to ${FORMAT_NAMES.slice(0, -1).join(', ')} or ${FORMAT_NAMES.at(-1)}.`,
    { field: 'format', fixes: [{ label: `Read as ${likely.toUpperCase()}`, set: { format: likely } }] },
  );
}
