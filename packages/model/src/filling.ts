import { PenstockError } from './errors.ts';
import { isJsonObject, type Json, stringifyJson, textOf } from './json.ts';
import {
  formatReference,
  isReference,
  parseSqlTemplate,
  parseTemplate,
  type Reference,
  type SqlSyntax,
  type TemplatePart,
} from './references.ts';

/** Gives a reference's value for one driving row. */
export interface Resolve {
  (reference: Reference): Json;
  /** Whether it reads a key that the row never had. */
  isAbsent?(reference: Reference): boolean;
}

/** A member of a body that is only such a reference is left out, since a null could erase a stored value. */
export function isLeftOut(template: Json, resolve: Resolve): boolean {
  if (typeof template !== 'string' || !resolve.isAbsent) return false;
  const [first, ...rest] = parseTemplate(template);
  return isReference(first) && rest.length === 0 && resolve.isAbsent(first) && resolve(first) === null;
}

/** The value as text, where null has no spelling: in a URL, query, header or path. */
export function requiredText(reference: Reference, resolve: Resolve, field: string, place = field): string {
  const value = resolve(reference);
  if (value !== null) return textOf(value);
  const remedy =
    reference.source === 'marks'
      ? 'Set incremental.start, which stands in until there is a mark.'
      : 'Filter out or fill in such rows with a SQL node.';
  throw new PenstockError(`${formatReference(reference)} is null, which cannot go into the ${place}. ${remedy}`, {
    field,
  });
}

export function fill(template: string, textFor: (reference: Reference) => string): string {
  return parseTemplate(template)
    .map((part) => (isReference(part) ? textFor(part) : part))
    .join('');
}

/** In a body, null reads as nothing. */
export const fillLoosely = (template: string, resolve: Resolve, escapeValue = (text: string): string => text): string =>
  fill(template, (reference) => escapeValue(textOf(resolve(reference) ?? '')));

/** A string that is only a reference keeps its value's type. */
export function fillJson(template: Json, resolve: Resolve): Json {
  if (typeof template === 'string') {
    const [first, ...rest] = parseTemplate(template);
    return isReference(first) && rest.length === 0 ? resolve(first) : fillLoosely(template, resolve);
  }
  if (Array.isArray(template)) return template.map((item) => fillJson(item, resolve));
  if (!isJsonObject(template)) return template;
  return Object.fromEntries(
    Object.entries(template)
      .filter(([, value]) => !isLeftOut(value, resolve))
      .map(([key, value]) => [fillLoosely(key, resolve), fillJson(value, resolve)]),
  );
}

const XML_ESCAPES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&apos;',
  '\r': '&#13;',
};

/** Values are escaped for the Content-Type, so that they stay data. */
export function fillText(template: string, resolve: Resolve, contentType: string): string {
  const type = contentType.split(';')[0]?.trim().toLowerCase() ?? '';
  if (/[/+]xml$|\/html$/.test(type)) return fillXml(parseTemplate(template), resolve);
  if (/[/+-](nd)?json(l|lines|-[\d.]+)?$/.test(type)) return fillJsonText(parseTemplate(template), resolve);
  return fillLoosely(template, resolve, type === 'application/x-www-form-urlencoded' ? encodeComponent : undefined);
}

function fillXml(parts: TemplatePart[], resolve: Resolve): string {
  let typed = '';
  const filled = parts.map((part) => {
    if (!isReference(part)) {
      typed += part;
      return part;
    }
    const text = textOf(resolve(part) ?? '');
    // Inside CDATA an entity would be taken literally, and only its end mark needs breaking up.
    if (typed.lastIndexOf('<![CDATA[') > typed.lastIndexOf(']]>')) return text.replaceAll(']]>', ']]]]><![CDATA[>');
    return text.replace(/[&<>"'\r]/g, (character) => XML_ESCAPES[character] ?? character);
  });
  return filled.join('');
}

/** Between quotes a value is escaped text; outside them it is a whole JSON value. */
function fillJsonText(parts: TemplatePart[], resolve: Resolve): string {
  let quoted = false;
  const filled = parts.map((part) => {
    if (isReference(part))
      return quoted ? stringifyJson(textOf(resolve(part) ?? '')).slice(1, -1) : stringifyJson(resolve(part));
    for (const [token] of part.matchAll(/\\.|"/gs)) if (token === '"') quoted = !quoted;
    return part;
  });
  return filled.join('');
}

export function encodeComponent(text: string): string {
  try {
    return encodeURIComponent(text);
  } catch {
    throw new PenstockError(
      `The value ${JSON.stringify(text.slice(0, 80))} has half a character, which no URL can hold.`,
    );
  }
}

/** A query with `$1`, `$2`… or other placeholders in place of its references, and their values to bind. */
export function bindSql(
  query: string,
  resolve: Resolve,
  { placeholder, syntax }: { placeholder?: ((value: Json) => string) | undefined; syntax?: SqlSyntax | undefined } = {},
): { query: string; values: Json[] } {
  const values: Json[] = [];
  const parts = parseSqlTemplate(query, syntax).map((part) => {
    if (!isReference(part)) return part;
    const value = resolve(part);
    values.push(value);
    return placeholder?.(value) ?? `$${values.length}`;
  });
  return { query: parts.join(''), values };
}
