import { type Bytes, type Json, JsonSyntaxError, LIMITS, PenstockError, parseJson } from '@penstock/model';
import { type Context, once, runSteps } from '../../context.ts';
import { END } from '../../staging/bytes.ts';
import { rowReader } from '../../staging/lines.ts';
import { PartWriter } from '../../staging/part.ts';
import { sliceOf } from '../../staging/window.ts';
import { type Content, checkWholeSize, type PageSettings, wholeText } from '../content.ts';
import { parseRootPath, VALUE_COLUMN } from '../root-path.ts';
import { Cursor } from './cursor.ts';
import { Layout } from './layout.ts';
import { Unexpected } from './lexer.ts';
import { type Lessons, type Span, Walk, type WalkOptions } from './walk.ts';

/** A list that is parsed only if somebody looks inside: paging seldom needs more of a page than what is round its rows. */
function lazyList(parse: () => Json): Json[] {
  const list: Json[] = [];
  const fill = once(() => Object.assign(list, parse()));
  return new Proxy(list, {
    get: (_, key) => Reflect.get(fill(), key),
    has: (_, key) => Reflect.has(fill(), key),
    ownKeys: () => Reflect.ownKeys(fill()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(fill(), key),
  });
}

function parseLines(bytes: Bytes): Json[] {
  const cursor = new Cursor(bytes);
  const values: Json[] = [];
  while (cursor.peek() !== END) {
    const start = cursor.offset;
    try {
      values.push(parseJson(cursor.textFrom(cursor.takeValue(0))));
    } catch (error) {
      throw error instanceof Unexpected ? cursor.explain(error, values.length > 0 ? start : undefined) : error;
    }
  }
  return values;
}

/** Walks a document until it has learned enough to stage the right rows. */
async function walkThrough(
  bytes: Bytes,
  settings: PageSettings,
  options: Omit<WalkOptions, 'layout'> & { names?: Json[] | PenstockError },
  context: Context,
): Promise<{ walk: Walk; writer: PartWriter }> {
  for (;;) {
    const writer = new PartWriter(context, bytes.size);
    const layout = new Layout(writer, settings, options.limit, options.names);
    const walk = new Walk(bytes, writer, { ...options, layout });
    await runSteps(walk.run(), context);
    if (!walk.mustRepeat) return { walk, writer };
  }
}

/** What lies at `columnsPath`. It takes a walk of its own, since the names may come after the rows. */
async function namesAt(
  bytes: Bytes,
  { columnsPath, format }: PageSettings,
  context: Context,
): Promise<Json[] | PenstockError | undefined> {
  if (columnsPath === undefined) return undefined;
  const lessons = { isLines: format === 'jsonl', choices: new Map() };
  const path = { ...parseRootPath(columnsPath), field: 'columnsPath' };
  const options = { path, limit: LIMITS.columns + 1, lessons, standIn: () => null };
  const { walk, writer } = await walkThrough(bytes, {}, options, context);
  const part = writer.finish();
  if (part.rowCount === 0) {
    const message = `There are no names at \`columnsPath\` "${columnsPath}".`;
    return walk.missing ?? new PenstockError(message, { field: 'columnsPath' });
  }
  const rows = sliceOf(part.lines)
    .toString()
    .split('\n', part.rowCount)
    .map(rowReader(part, () => false));
  return rows.map((row) => (Object.keys(row).join() === VALUE_COLUMN ? (row[VALUE_COLUMN] ?? null) : row));
}

export function readJson(bytes: Bytes, settings: PageSettings, context: Context): Content {
  const path = parseRootPath(settings.rootPath);
  const lessons: Lessons = { isLines: settings.format === 'jsonl', choices: new Map() };
  const names = once(() => namesAt(bytes, settings, context));
  const parseSpan = ([start, end]: Span) => parseJson(sliceOf(bytes, start, end).toString());

  function standIn(list: Span, first: Span | undefined, last: Span | undefined): Json {
    if (!first || !last) return [];
    if ('buffer' in bytes) return lazyList(() => parseSpan(list));
    return (first === last ? [first] : [first, last]).map(parseSpan);
  }

  const body = once((): Json => {
    checkWholeSize(bytes.size);
    if (lessons.isLines) return parseLines(bytes);
    try {
      return parseJson(wholeText(bytes));
    } catch (error) {
      if (error instanceof JsonSyntaxError) return parseLines(bytes);
      throw error;
    }
  });

  return {
    body: async () => body(),
    async read(limit) {
      const { walk, writer } = await walkThrough(
        bytes,
        settings,
        { path, limit, lessons, standIn, names: await names() },
        context,
      );
      const { envelope, hasGaps, missing } = walk;
      const needsParsing = envelope !== undefined && hasGaps && 'buffer' in bytes;
      return { ...writer.finish(), missing, envelope: needsParsing ? body : () => envelope };
    },
  };
}
