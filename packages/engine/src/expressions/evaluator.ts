import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  codeOf,
  type ErrorCode,
  ExactNumber,
  isJsonObject,
  type Json,
  LIMITS,
  messageOf,
  numberFrom,
  PenstockError,
  parseJson,
  valueKeyOfNumber,
} from '@penstock/model';
import type { Job, JobResult } from './expression-worker.ts';
import workerFile from './expression-worker.ts?worker-file';

const MARK = `exact${Math.random().toString(36).slice(2)}`;
const HEAP_MB = 2048;

/** A JSONata expression, and the setting that it stands in. */
export interface Expression {
  field: string;
  /** Of the error when it fails. */
  code?: ErrorCode;
  source: string;
}

type Values = Record<string, Json | undefined>;

/** Evaluates JSONata in a thread of its own, where an endless expression can be stopped. */
export class Evaluator {
  private worker: Worker | undefined;
  private lastJob: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly signal?: AbortSignal,
    private readonly seconds: number = LIMITS.expressionSeconds,
  ) {}

  async evaluate(expression: Expression, input: Json | Values, bindings: Values = {}): Promise<Json | undefined> {
    return (await this.evaluateEach(expression, input, [bindings]))[0];
  }

  /** One result for each set of bindings, over the same input. */
  evaluateEach(expression: Expression, input: Json | Values, bindings: Values[]): Promise<(Json | undefined)[]> {
    // One at a time, so that the time limit is an expression's own.
    const results = this.lastJob.then(() => this.run(expression, jobFor(expression.source, input, bindings)));
    this.lastJob = results.catch(() => undefined);
    return results;
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }

  private async run({ field, code }: Expression, job: Job): Promise<(Json | undefined)[]> {
    this.signal?.throwIfAborted();
    this.worker ??= startWorker();
    const stopper = new AbortController();
    const stop = (): void => stopper.abort();
    const timer = setTimeout(stop, this.seconds * 1000);
    this.signal?.addEventListener('abort', stop);
    let result: JobResult;
    try {
      this.worker.postMessage(job);
      [result] = await once(this.worker, 'message', { signal: stopper.signal });
    } catch (error) {
      await this.close();
      this.signal?.throwIfAborted();
      const ranOut = codeOf(error) === 'ABORT_ERR' ? `it ran past the limit of ${this.seconds} s` : messageOf(error);
      throw new PenstockError(
        `The ${field} expression was stopped: ${ranOut}. Simplify it, or do the work in a SQL node.`,
        { field, code },
      );
    } finally {
      clearTimeout(timer);
      this.signal?.removeEventListener('abort', stop);
    }
    if ('error' in result) throw new PenstockError(`The ${field} expression failed: ${result.error}.`, { field, code });
    return result.results.map((text) => (text === undefined ? undefined : parseJson(text)));
  }
}

function startWorker(): Worker {
  const worker = new Worker(workerFile, {
    execArgv: [],
    workerData: MARK,
    resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
  });
  // A failure during a job reaches `run`; between jobs there is nobody to tell.
  return worker.on('error', () => undefined);
}

// Strings, quoted names, comments and names come first, so that digits inside them are left alone.
const LONG_LITERAL =
  /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`|\/\*[\s\S]*?\*\/|[\p{L}_$][\p{L}\p{N}_]*|(\d+(?:\.\d+)?(?:e[+-]?\d+)?)/giu;

/** Equal long numbers become one and the same object, in the data and the expression, so `=` and `in` are exact. */
function jobFor(source: string, input: Json | Values, bindings: Values[]): Job {
  const wrappers = new Map<string, object>();
  const wrap = (value: unknown): unknown => {
    if (typeof value === 'number' ? isUnsafeInteger(value) : value instanceof ExactNumber) {
      const key = valueKeyOfNumber(String(value));
      if (!wrappers.has(key)) wrappers.set(key, { [MARK]: String(value) });
      return wrappers.get(key);
    }
    if (Array.isArray(value)) return value.map(wrap);
    return isJsonObject(value)
      ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, wrap(child)]))
      : value;
  };
  const literals: Record<string, unknown> = {};
  const rewritten = source.replace(LONG_LITERAL, (token, literal: string | undefined, at: number) => {
    const value = literal === undefined ? token : wrap(numberFrom(literal));
    if (typeof value !== 'object') return token;
    literals[`${MARK}${at}`] = value;
    return `$${MARK}${at}`;
  });
  return {
    source: rewritten,
    input: wrap(input),
    bindings: bindings.map((values) => Object.assign({}, wrap(values), literals)),
  };
}

/** Such a number prints as it came, but adding one to it would round. */
const isUnsafeInteger = (value: number): boolean => Math.abs(value) > Number.MAX_SAFE_INTEGER && Math.abs(value) < 1e21;
