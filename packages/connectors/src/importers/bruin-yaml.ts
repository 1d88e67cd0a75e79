import { InvalidError, messageOf } from '@penstock/model';
import { LineCounter, parseDocument } from 'yaml';
import * as z from 'zod';

export const flag = z.stringbool();
/** An option that may only be off, since Penstock lacks what it switches on. */
export const offFlag = flag.refine((on) => !on, 'is an option that Penstock lacks').optional();
/** Documentation, or a setting of Bruin's own process: neither changes a row. */
export const harmless = z.unknown().optional();

export const lacking = (file: string, options: string[]): InvalidError =>
  new InvalidError(
    `${file} sets ${options.join(', ')}, which Penstock lacks. It ignores no option, so remove ${options.length > 1 ? 'them' : 'it'} to go on.`,
  );

/** Every scalar comes as text, so that a password such as 007 or 1e5 stays as it was written. An empty one is left out. */
export function readYaml(text: string, file: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, {
    schema: 'failsafe',
    customTags: ['null'],
    merge: true,
    prettyErrors: false,
    lineCounter,
  });
  const [error] = document.errors;
  if (error) {
    // The parser's own message may quote a password.
    const { line, col } = lineCounter.linePos(error.pos[0]);
    const reason = error.code.toLowerCase().replaceAll('_', ' ');
    throw new InvalidError(`${file} is not valid YAML at line ${line}, column ${col} (${reason}).`);
  }
  try {
    return document.toJS({ reviver: (_key, value) => value ?? undefined });
  } catch (cause) {
    throw new InvalidError(`${file} is not valid YAML: ${messageOf(cause).split(':')[0]}.`);
  }
}

/** Names every unknown option at once. */
export function readShape<Shape>(schema: z.ZodType<Shape>, value: unknown, file: string): Shape {
  const result = schema.safeParse(value, { error: ({ input }) => (input === undefined ? 'is missing' : undefined) });
  if (result.success) return result.data;
  const { issues } = result.error;
  const unknown = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' ? issue.keys.map((key) => z.core.toDotPath([...issue.path, key])) : [],
  );
  if (unknown.length > 0) throw lacking(file, unknown);
  const problems = issues.map(({ path, message }) => `${z.core.toDotPath(path) || 'its top level'}: ${message}`);
  throw new InvalidError(`${file} cannot be used. ${problems.join('. ')}.`);
}
