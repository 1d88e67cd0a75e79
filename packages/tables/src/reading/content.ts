import { type Bytes, formatBytes, type Json, LIMITS, PenstockError, type ReadingSettings } from '@penstock/model';
import type { Context } from '../context.ts';
import type { Notes, Part } from '../staging/part.ts';
import { sliceOf } from '../staging/window.ts';
import type { Source } from '../typing/source.ts';
import type { Page } from './page.ts';

export type PageSettings = Partial<ReadingSettings> & {
  maxResponseBytes?: number;
  /** For a reply that names no format, or is an HTML page. */
  fallbackFormat?: Exclude<ReadingSettings['format'], 'xlsx'>;
  /** What a name such as .tsv says that the separator is, where the content leaves it open. */
  usualSeparator?: string;
};

/** Text formats get their bytes in UTF-8, without a byte-order mark. */
export type Reader = (bytes: Bytes, settings: PageSettings, context: Context) => Content | Promise<Content>;

export interface Reading extends Part {
  envelope?(): Json | undefined;
  /** `rootPath` leads nowhere. That is thrown when the rows are asked for; the envelope may say why. */
  missing?: PenstockError;
}

/** What one format makes of one reply or file. */
export interface Content {
  /** Stages the rows, or the first `limit` of them. */
  read(limit: number): Promise<Reading>;
  /** The rows as DuckDB can read them from the file itself, where it can. */
  source?(): Promise<(Source & Notes) | undefined>;
  /** What `source` is likely to give, going by the first rows. Undefined once that is known. */
  guess?(): Promise<Source | undefined>;
  /** The whole document, for formats that are more than their rows. */
  body?(): Promise<Json>;
  /** The files or sheets, if it is made of several. */
  members?(): AsyncIterable<Page>;
}

export function checkWholeSize(size: number): void {
  if (size <= LIMITS.wholeDocumentBytes) return;
  throw new PenstockError(
    `The document has ${formatBytes(size)}, and the limit for one that must be held whole is ` +
      `${formatBytes(LIMITS.wholeDocumentBytes)}. Without \`check\` and \`filter\`, the rows at \`rootPath\` can be of any size.`,
  );
}

export function wholeText(bytes: Bytes): string {
  checkWholeSize(bytes.size);
  return sliceOf(bytes).toString();
}
