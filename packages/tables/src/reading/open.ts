import { type Bytes, type Format, LIMITS, PenstockError } from '@penstock/model';
import { parse as parseContentType } from 'content-type';
import type { Context } from '../context.ts';
import { definitionOf, FORMATS, type FormatWith } from '../formats/formats.ts';
import { PartWriter } from '../staging/part.ts';
import { IN_MEMORY_BYTES, sliceOf } from '../staging/window.ts';
import { encodingOf, toUtf8 } from './charset.ts';
import type { Content, PageSettings } from './content.ts';
import { type Naming, namedFormat, splitName, textFormat } from './format.ts';
import { joinPages, within } from './joined.ts';
import { withoutPadding } from './json/padding.ts';
import { type Unpacked, unpack } from './packing/unpack.ts';
import { Page } from './page.ts';
import { checkSize } from './spool.ts';

const HEAD_BYTES = 16 * 1024;
const MAGIC_BYTES = 16;
const OLD_OFFICE_FILE = 'd0cf11e0';

export interface PageSource {
  bytes: Bytes;
  contentType?: string;
  /** Its URL, with any #suffix, or its path. */
  name: string;
  /** Names the format of a file, as #csv does in a URL. */
  suffix?: string;
  /** It is one of several files, so its name is part of where its rows came from. */
  hasSiblings?: boolean;
}

function inMemoryIfSmall(bytes: Bytes): Bytes {
  return 'path' in bytes && bytes.size <= IN_MEMORY_BYTES ? { size: bytes.size, buffer: sliceOf(bytes) } : bytes;
}

function startsAs(format: Format, bytes: Bytes): format is FormatWith<{ kind: 'binary' }> {
  const definition = definitionOf(format);
  return definition.kind === 'binary' && definition.magic.test(sliceOf(bytes, 0, MAGIC_BYTES).toString('latin1'));
}

interface Opened {
  format: Format | undefined;
  content: Content;
  bytes: Bytes;
}

/** Settles the charset and format of one file that is no workbook. */
async function openFile(file: Unpacked, source: PageSource, settings: PageSettings, context: Context): Promise<Opened> {
  const open = async (format: FormatWith<{ read: unknown }>, bytes: Bytes, usualSeparator?: string) => {
    const content = await FORMATS[format].read(bytes, { ...settings, format, usualSeparator }, context);
    return { format, content, bytes };
  };
  const empty = (bytes: Bytes) => {
    const content: Content = { body: async () => null, read: async () => new PartWriter(context, 0).finish() };
    return { format: undefined, content, bytes };
  };

  const { bytes, entryNames } = file;
  if (bytes.size === 0) return empty(bytes);
  if (sliceOf(bytes, 0, 4).toString('hex') === OLD_OFFICE_FILE) {
    throw new PenstockError(
      'This is an old .xls workbook, or one with a password. Save it as .xlsx without a password, or as CSV.',
    );
  }
  const contentType = source.contentType ? parseContentType(source.contentType) : undefined;
  const { fileName, suffix = source.suffix } = splitName(source.name);
  const naming: Naming = {
    suffix,
    mediaType: contentType?.type,
    lacksHeader: contentType?.parameters.header?.toLowerCase() === 'absent',
    fileNames: [...entryNames, fileName],
  };
  const named = namedFormat(naming, settings);
  if (named.format && startsAs(named.format, bytes)) return open(named.format, bytes);

  const text = await toUtf8(bytes, encodingOf(bytes, source.contentType, settings.encoding), context).catch((error) => {
    // Where the format is unknown or not text, that is the fault to name.
    if (error instanceof PenstockError) textFormat(sliceOf(bytes, 0, HEAD_BYTES).toString(), naming, settings);
    throw error;
  });
  const mayBeJson = named.format === undefined || named.format === 'json' || named.format === 'jsonl';
  const json = mayBeJson ? await withoutPadding(text, context) : undefined;
  if (json) return open(named.format === 'jsonl' ? 'jsonl' : 'json', json);
  const head = sliceOf(text, 0, HEAD_BYTES).toString();
  if (text.size <= HEAD_BYTES && (named.format === 'text' ? head : head.trim()) === '') return empty(text);
  return open(textFormat(head, naming, settings), text, named.isTabbed ? '\t' : undefined);
}

/** A page for each file and sheet that the settings pick, and whether it is the only one. */
async function* pagesOf(
  source: PageSource,
  settings: PageSettings,
  context: Context,
): AsyncGenerator<{ page: Page; isAlone: boolean }> {
  const { fileName } = splitName(source.name);
  for await (const file of unpack(inMemoryIfSmall(source.bytes), settings, context)) {
    const { bytes, entryNames, hasSiblings } = file;
    // The names that may differ from row to row, and failing those the innermost.
    const names = [...(source.hasSiblings ? [fileName] : []), ...entryNames.toReversed()];
    const origin = names.join('/') || fileName;
    const naming = <T>(work: () => Promise<T>) => (hasSiblings ? within(origin, context, work) : work());
    if (!file.isWorkbook) {
      const opened = await naming(() => openFile(file, source, settings, context));
      yield { page: new Page({ ...opened, origin }, settings, context), isAlone: !hasSiblings };
      continue;
    }
    const sheets = FORMATS.xlsx.readSheets(bytes, settings, context);
    try {
      for (let next = await naming(() => sheets.next()); !next.done; next = await naming(() => sheets.next())) {
        const { name, content, hasSiblings: hasMore } = next.value;
        const from = settings.sheet === '*' ? [...names, name].join('/') : origin;
        const page = new Page({ format: 'xlsx', content, bytes, origin: from }, settings, context);
        yield { page, isAlone: !hasSiblings && !hasMore };
      }
    } finally {
      await sheets.return(undefined);
    }
  }
}

/** Settles the packing, charset and format of a reply or file. Several entries or sheets become one page. */
export async function openPage(source: PageSource, settings: PageSettings, context: Context): Promise<Page> {
  checkSize(source.bytes.size, settings.maxResponseBytes ?? LIMITS.responseBytes);
  async function* members(): AsyncGenerator<Page> {
    for await (const { page } of pagesOf(source, settings, context)) yield page;
  }
  let first: Page | undefined;
  for await (const { page, isAlone } of pagesOf(source, settings, context)) {
    if (isAlone) return page;
    first = page;
    if (page.format) break;
  }
  const content: Content = { members, read: (limit) => joinPages(members(), limit, context) };
  const { format, bytes = source.bytes, origin = '' } = first ?? {};
  return new Page({ format, content, bytes, origin }, settings, context);
}
