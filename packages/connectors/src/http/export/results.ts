import type { Evaluator } from '@penstock/engine/runtime';
import { parseRow } from '@penstock/engine/runtime';
import type { Reply } from '@penstock/http';
import { isJsonObject, type Json, PenstockError, plural, stepInto, stringifyJson, textOf } from '@penstock/model';
import type { Page } from '@penstock/tables';
import { failureIn } from '../evidence/failure.ts';
import { inputFor, judge, unlessUnreadable } from '../requests/judge.ts';
import type { Exporter } from './requests.ts';

/** What a reply says of one row of its batch. */
export interface RowResult {
  error?: string | undefined;
  /** JSON text. */
  response?: string | undefined;
}

interface Request {
  node: Exporter;
  texts: string[];
  /** What the body held, which is no failure where it comes back. */
  sent(): Json;
}

/** The reply as JSON text: parsed where it is JSON, and otherwise as a string. */
export async function responseOf(page: Page): Promise<string | undefined> {
  if (page.format === undefined) return undefined;
  const parsed = page.format === 'json' || page.format === 'jsonl' ? await unlessUnreadable(page.body()) : undefined;
  const value: Json | undefined = parsed === undefined ? await unlessUnreadable(page.text()) : parsed;
  return value === undefined ? undefined : stringifyJson(value);
}

/** As `rootPath` finds rows, but a result that is no object stays as it is, and a last `*` takes each element whole. */
function resultsAt(value: Json, path: string | undefined): Json[] {
  if (path === undefined) return Array.isArray(value) ? value : [value];
  const [, rest] = /^\*(?:\.(.*))?$/s.exec(path) ?? [];
  if (path === '*' || rest !== undefined) {
    const children = Array.isArray(value) || isJsonObject(value) ? Object.values(value) : [];
    return rest === undefined ? children : children.flatMap((child) => resultsAt(child, rest));
  }
  const step = stepInto(value, path);
  return step ? resultsAt(step.child, step.rest) : [];
}

async function ownResults({ node, texts }: Request, page: Page): Promise<Json[] | undefined> {
  if (node.replyPath === undefined) return undefined;
  const body = page.format === undefined ? undefined : await unlessUnreadable(page.body());
  const results = body === undefined ? [] : resultsAt(body, node.replyPath.replace(/\?$/, ''));
  if (results.length === texts.length) return results;
  throw new PenstockError(
    `The reply has ${plural(results.length, 'result')} at replyPath "${node.replyPath}" for ${plural(texts.length, 'row')}, so it does not tell which belongs to which. Correct replyPath, or remove it.`,
    { field: 'replyPath' },
  );
}

/** Fails a 2xx reply that rejects its batch. Otherwise gives each row's result, or none where they all share the reply. */
export async function judgeRows(
  evaluator: Evaluator,
  request: Request,
  reply: Reply,
  page: Page | undefined,
): Promise<RowResult[]> {
  const { node, texts, sent } = request;
  if (node.emptyStatus.includes(reply.status)) return [];
  if (!page) {
    if ([node.check, node.rowError, node.replyPath].every((rule) => rule === undefined) && reply.status !== 207)
      return [];
    throw new PenstockError(`The reply (${reply.status}) cannot be read, so it cannot be judged.`, {
      code: 'reply-rejected',
      field: 'check',
    });
  }
  const answer = { ...reply, page };
  await judge(evaluator, node, answer, sent);
  const own = await ownResults(request, page);
  if (node.rowError === undefined)
    return own?.map((result) => ({ response: stringifyJson(result), error: failureIn(result, sent) })) ?? [];
  const expression = { field: 'rowError', source: node.rowError };
  const bindings = texts.map((text, index) => ({ row: parseRow(text), index }));
  const errors = await evaluator.evaluateEach(expression, await inputFor(expression, answer, true), bindings);
  return errors.map((error, index) => ({
    error: ['null', 'false', '""', '[]'].includes(stringifyJson(error)) ? undefined : textOf(error ?? null),
    response: own && stringifyJson(own[index]),
  }));
}
