// The thread in which expressions run.
import { parentPort, workerData } from 'node:worker_threads';
import jsonata from 'jsonata';

export interface Job {
  source: string;
  input: unknown;
  /** The expression is evaluated once with each. */
  bindings: Record<string, unknown>[];
}

/** Each result as JSON text, or undefined where there is none. */
export type JobResult = { results: (string | undefined)[] } | { error: string };

type Ast = Record<string, unknown>;

/** A number too long for a double is the object `{[mark]: literal}`, which JSONata refuses to compute with. */
const mark: string = workerData;
const wrapped = new RegExp(`\\{\\s*"${mark}":\\s*"([^"]+)"\\s*\\}`, 'g');
const literalOf = (value: unknown): string | undefined =>
  typeof value === 'object' && value !== null ? (value as Record<string, string>)[mark] : undefined;
const isFunction = (value: unknown): boolean =>
  typeof value === 'function' ||
  (typeof value === 'object' && value !== null && ('_jsonata_lambda' in value || '_jsonata_function' in value));
const toJson = (value: unknown, indent?: number): string | undefined =>
  JSON.stringify(
    value,
    (_key, child) => {
      if (typeof child === 'number' && !Number.isFinite(child))
        throw new Error(`it gives ${child}, which is no number`);
      return isFunction(child) ? undefined : child;
    },
    indent,
  );

// JSONata's own conversion to text rounds fractions to 15 digits.
function text(value: unknown, pretty?: boolean): string | undefined {
  if (value === undefined || typeof value === 'string') return value;
  return (toJson(value, pretty ? 2 : 0) ?? '').replace(wrapped, '$1');
}

function order(left: unknown, right: unknown): number | undefined {
  if (left === undefined || right === undefined) return undefined;
  if (typeof left === 'string' && typeof right === 'string') return left < right ? -1 : Number(left > right);
  const [a, b] = [left, right].map((value) => (typeof value === 'number' ? String(value) : literalOf(value)));
  if (a === undefined || b === undefined) {
    throw new Error(`only two numbers or two texts can be compared, not ${text([left, right])?.slice(0, 200)}`);
  }
  if (a === b || Number(a) !== Number(b)) return a === b ? 0 : Math.sign(Number(a) - Number(b));
  if (/^-?\d+$/.test(a) && /^-?\d+$/.test(b)) return Math.sign(Number(BigInt(a) - BigInt(b)));
  throw new Error(`${a} and ${b} are too long to be compared exactly`);
}

const digitsOf = (literal: string): string => literal.replace(/e.*|\D/gi, '').replace(/^0+|0+$/g, '');

const nativeNumber = jsonata('$number($value)');
function number(value: unknown): unknown {
  if (literalOf(value) !== undefined) return value;
  if (
    typeof value === 'string' &&
    /^-?[\d.]+(e[+-]?\d+)?$/i.test(value) &&
    digitsOf(String(Number(value))) !== digitsOf(value)
  ) {
    throw new Error(`${value} is too long to become a number without rounding`);
  }
  return nativeNumber.evaluate(undefined, { value });
}

function wrapIfLong(token: string, literal: string | undefined): string {
  const value = Math.abs(Number(literal));
  const isUnsafe = value > Number.MAX_SAFE_INTEGER && value < 1e21;
  const isLong = literal !== undefined && (isUnsafe || digitsOf(String(value)) !== digitsOf(literal));
  return isLong ? `{"${mark}":"${literal}"}` : token;
}

const nativeEval = jsonata('$eval');
/** JSON inside a string keeps its digits. Anything else is an expression, as it is to JSONata's own function. */
async function evalText(this: jsonata.Focus, source: string | undefined, focus: unknown): Promise<unknown> {
  try {
    return JSON.parse(source?.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/gi, wrapIfLong) ?? '');
  } catch {
    const literals =
      /"[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'|`[^`]*`|[\p{L}_$][\p{L}\p{N}_]*|(\d+(?:\.\d+)?(?:e[+-]?\d+)?)/giu;
    const { implementation } = await nativeEval.evaluate(undefined);
    return implementation.call(this, source?.replace(literals, wrapIfLong), focus);
  }
}

const nativeType = jsonata('$type($value)');
const type = (value: unknown): unknown =>
  literalOf(value) === undefined ? nativeType.evaluate(undefined, { value }) : 'number';

const call = (name: string, ...operands: unknown[]): Ast => ({
  type: 'function',
  procedure: { type: 'variable', value: name },
  arguments: operands,
});

/** Routes the operators that could round or misjudge a long number through the functions above. */
function rewrite(node: unknown, seen: Set<unknown>): void {
  if (typeof node !== 'object' || node === null || seen.has(node)) return;
  seen.add(node);
  for (const child of Object.values(node)) rewrite(child, seen);
  const ast = node as Ast;
  if (ast.type !== 'binary') return;
  if (ast.value === '&') {
    Object.assign(ast, { lhs: call(`${mark}text`, ast.lhs), rhs: call(`${mark}text`, ast.rhs) });
  } else if (['<', '<=', '>', '>='].includes(String(ast.value))) {
    Object.assign(ast, { lhs: call(`${mark}order`, ast.lhs, ast.rhs), rhs: { type: 'number', value: 0 } });
  }
}

const compiled = new Map<string, jsonata.Expression>();
function expressionOf(source: string): jsonata.Expression {
  const known = compiled.get(source);
  if (known) return known;
  const expression = jsonata(source);
  rewrite(expression.ast(), new Set());
  expression.registerFunction(`${mark}text`, text);
  expression.registerFunction(`${mark}order`, order);
  expression.registerFunction('string', text, '<x-b?:s>');
  expression.registerFunction('number', number, '<x-:x>');
  expression.registerFunction('type', type);
  expression.registerFunction('eval', evalText, '<sx?:x>');
  expression.registerFunction('clone', (value: unknown) => value && JSON.parse(toJson(value) ?? 'null'), '<(oa)-:o>');
  compiled.set(source, expression);
  return expression;
}

parentPort?.on('message', async ({ source, input, bindings }: Job) => {
  try {
    const results: (string | undefined)[] = [];
    for (const binding of bindings)
      results.push(toJson(await expressionOf(source).evaluate(input, binding))?.replace(wrapped, '$1'));
    parentPort?.postMessage({ results } satisfies JobResult);
  } catch (error) {
    const { message, value } = error as { message?: string; value?: unknown };
    const long = [value].flat().map(literalOf).find(Boolean);
    const reason = long
      ? `${long} is too long to compute with exactly; do that in a SQL node`
      : String(message ?? error);
    parentPort?.postMessage({ error: reason } satisfies JobResult);
  }
});
