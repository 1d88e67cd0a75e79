import type * as z from 'zod';
import { isJsonObject, stringifyJson } from '../json.ts';
import type { FieldPath } from '../nodes/hinted.ts';
import { quoteList, shorten } from '../words.ts';
import type { Report } from './problem.ts';

const KINDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
  record: 'an object',
};

/**
 * Parses a value and reports each fault in words. Faulty fields that can be left out are, so that the checks which
 * follow still see the rest and every problem comes at once.
 */
export function checkShape<Schema extends z.ZodObject>(
  schema: Schema,
  value: unknown,
  report: Report,
): z.output<Schema> | undefined {
  const result = schema.safeParse(value, { reportInput: true, jitless: true });
  if (result.success) return result.data;
  const faulty = new Set<PropertyKey | undefined>();
  for (const issue of result.error.issues) {
    const path = issue.path as FieldPath;
    if (issue.code === 'unrecognized_keys') {
      const known = path.length ? [] : Object.keys(schema.shape);
      for (const key of issue.keys) {
        report([...path, key], unknownField(key, known));
        faulty.add(path[0] ?? key);
      }
    } else {
      const isMissing = issue.input === undefined && issue.code !== 'invalid_value';
      if (isMissing) report(path, 'This is required.', 'error', 'required');
      else report(path, describeIssue(issue));
      faulty.add(path[0]);
    }
  }
  if (!isJsonObject(value)) return undefined;
  return schema.safeParse(Object.fromEntries(Object.entries(value).filter(([key]) => !faulty.has(key)))).data;
}

function unknownField(key: string, known: string[]): string {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z]|s$/g, '');
  const meant = known.find((name) => plain(name) === plain(key));
  return `There is no field "${key}" here. ${meant ? `Did you mean "${meant}"?` : 'Remove it, or check its spelling.'}`;
}

function describeIssue(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case 'invalid_type':
      return `This must be ${KINDS[issue.expected] ?? issue.expected}.`;
    case 'invalid_value': {
      const given = issue.input === undefined ? '' : `, not ${shorten(stringifyJson(issue.input), 60)}`;
      return `This must be one of ${quoteList(issue.values.map(String))}${given}.`;
    }
    case 'too_small':
      if (issue.origin === 'string') return 'This cannot be empty.';
      return `This must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}, not ${issue.input}.`;
    case 'too_big':
      return `This must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}.`;
    case 'invalid_union':
      if ('options' in issue && Array.isArray(issue.options)) {
        return `This must be one of ${quoteList(issue.options.filter((option) => option !== undefined).map(String))}.`;
      }
      return /^(must|is) /.test(issue.message) ? `This ${issue.message}.` : 'This is not a value that the field takes.';
    default:
      return /^(must|is) /.test(issue.message) ? `This ${issue.message}.` : issue.message;
  }
}
