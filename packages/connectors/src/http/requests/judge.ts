import type { Evaluator, Expression } from '@penstock/engine/runtime';
import type { Reply } from '@penstock/http';
import { type Json, PenstockError, quoted, shorten } from '@penstock/model';
import { type Page, rowsAt } from '@penstock/tables';
import { failureOfBatch, failureOfReply, type SentBody } from '../evidence/failure.ts';

/** A reply, or a file, as expressions see it. */
export interface Answer extends Pick<Reply, 'status' | 'headers'> {
  page: Page;
}

const PARTS = ['status', 'headers', 'text', 'body'];
/** A wildcard that starts a path, or the input as a whole, reaches parts that the expression does not name. */
const UNNAMED_STEP =
  /(?:^|[^\w\s.)\]"'`*/]|\b(?:and|or|in))\s*\*|\$(?!\w)|\$(?:eval|keys|spread|each|sift|string)\s*\(\s*(?:\)|function)|\$eval/;

/**
 * `{status, headers, text, body}`. The text and body are read only where the expression can reach them, so checking the
 * status of a large file holds none of it. With `lenient`, a body that does not parse is simply missing.
 */
export async function inputFor(
  { source }: Expression,
  { status, headers, page }: Answer,
  lenient = false,
): Promise<Record<string, Json | undefined>> {
  const named = PARTS.filter((part) => new RegExp(`\\b${part}\\b`).test(source));
  const mayReachAll = named.length === 0 || UNNAMED_STEP.test(source);
  const read = async (part: string, value: () => Promise<Json>): Promise<Json | undefined> => {
    if (!mayReachAll && !named.includes(part)) return undefined;
    return lenient ? unlessUnreadable(value()) : value();
  };
  return { status, headers, text: await read('text', () => page.text()), body: await read('body', () => page.body()) };
}

export async function unlessUnreadable<T>(reading: Promise<T>): Promise<T | undefined> {
  try {
    return await reading;
  } catch (error) {
    if (error instanceof PenstockError) return undefined;
    throw error;
  }
}

export async function holds(
  evaluator: Evaluator,
  expression: Expression,
  answer: Answer,
  lenient = false,
): Promise<boolean> {
  return (await evaluator.evaluate(expression, await inputFor(expression, answer, lenient))) === true;
}

interface Judged {
  method?: string;
  type: string;
  check?: string | undefined;
  rowError?: string | undefined;
  rootPath?: string | undefined;
  replyPath?: string | undefined;
}

/**
 * Fails a 2xx reply that the node's check rejects, or that by itself says that something went wrong. `sent` is what an
 * exporter's request held, which is no failure when it comes back.
 */
export async function judge(evaluator: Evaluator, node: Judged, answer: Answer, sent?: SentBody): Promise<void> {
  const { status, page } = answer;
  const lenient = node.type === 'http-exporter';
  const start = async (): Promise<string> =>
    quoted(shorten(((await unlessUnreadable(page.text())) ?? '').slice(0, 600).replace(/\s+/g, ' '), 500));
  if (node.check !== undefined) {
    if (await holds(evaluator, { code: 'reply-rejected', field: 'check', source: node.check }, answer, lenient)) return;
    throw new PenstockError(
      `The reply (${status}) does not pass the check ${shorten(node.check)}. It starts: ${await start()}`,
      { code: 'reply-rejected', field: 'check' },
    );
  }
  if (node.rowError !== undefined) return;
  const remedy = `To judge such replies yourself, set check${lenient ? ' or rowError' : ''}.`;
  // WebDAV answers every listing with 207.
  const isListing = !lenient && ['PROPFIND', 'REPORT'].includes(node.method ?? '');
  if (status === 207 && node.replyPath === undefined && !isListing) {
    throw new PenstockError(
      `The server answered 207, so part of the request may have failed. ${remedy} It starts: ${await start()}`,
      { code: 'reply-rejected', field: 'check' },
    );
  }
  if (page.format !== 'json' && page.format !== 'jsonl' && page.format !== 'xml') return;
  const isXml = page.format === 'xml';
  if (!lenient) {
    const said = failureOfReply(await page.envelope(), node.rootPath, isXml);
    if (said === undefined) return;
    throw new PenstockError(`The reply (${status}) reports an error: ${quoted(said)}. ${remedy}`, {
      code: 'reply-rejected',
      field: 'check',
      fixes: [{ label: 'Take such replies as data', set: { check: 'status < 300' } }],
    });
  }
  const document = await unlessUnreadable(page.body());
  // Where each row has its result, those tell which rows failed, whatever the reply says of them together.
  if (node.replyPath !== undefined && hasResults(document, node.replyPath)) return;
  const failure = failureOfBatch(document, sent);
  if (!failure) return;
  const { said, listPath } = failure;
  const suggestion = `If the reply has a result for each row, set replyPath${listPath ? ` to "${listPath}"` : ''}. `;
  const isSuggested = node.replyPath === undefined && !isXml;
  throw new PenstockError(
    `The reply (${status}) reports an error: ${quoted(said)}. ${isSuggested ? suggestion : ''}${remedy}`,
    {
      code: 'reply-rejected',
      field: 'check',
      fixes:
        isSuggested && listPath ? [{ label: 'Read a result for each row', set: { replyPath: listPath } }] : undefined,
    },
  );
}

function hasResults(document: Json | undefined, replyPath: string): boolean {
  if (/^\*\??$/.test(replyPath)) return Array.isArray(document);
  try {
    return rowsAt(document ?? null, replyPath).length > 0;
  } catch (error) {
    if (error instanceof PenstockError) return false;
    throw error;
  }
}
