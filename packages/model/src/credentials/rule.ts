import { type JsonObject, textOf } from '../json.ts';
import { isReference, parseTemplate, type Reference } from '../references.ts';
import { suspicionOf } from './names.ts';
import { isPlain, isToken, looksLikeToken } from './values.ts';

export const MASK = '••••••';
/** Stands in a model for a credential that was left out of it. */
export const UNFILLED = 'FILL-IN-CREDENTIAL';

/** The text that a reference stands for. It is undefined for a row's value, and where it is not known. */
export type Known = (reference: Reference) => string | undefined;

export const knownParams =
  (params: JsonObject): Known =>
  ({ source, attribute }) =>
    source === 'params' && Object.hasOwn(params, attribute) ? textOf(params[attribute] ?? null) : undefined;

/** `$in.key` is left out, since a row's key is what tells it from other rows. */
const namesCredential = ({ attribute }: Reference): boolean =>
  suspicionOf(attribute) === 'always'
    ? !/^key$/i.test(attribute)
    : suspicionOf(attribute) === 'maybe' && /token$/i.test(attribute);

/**
 * The one rule for credentials. `value` may be a template; `known` gives the parameters in it, and any other reference
 * that is not a row's.
 */
export function isCredential(name: string, value: string, known?: Known): boolean {
  const suspicion = suspicionOf(name);
  if (suspicion === 'always') return !/^(true|false)$/i.test(value);
  if (!value.includes('$')) return isToken(value) || (suspicion === 'maybe' && !isPlain(value));
  const parts = parseTemplate(value);
  const references = parts.filter(isReference);
  const filled = parts.map((part) => (isReference(part) ? (known?.(part) ?? ' ') : part)).join('');
  if (references.length === 1) {
    const typed = parts.filter((part) => !isReference(part)).join('');
    if (/^\s*Bearer +$/i.test(typed) || (references[0]?.source === 'secrets' && /^\s*(\w+ +)?$/.test(typed)))
      return true;
  }
  return isToken(filled) || (suspicion === 'maybe' && (references.some(namesCredential) || !isPlain(filled)));
}

/** For a name whose value is not at hand, as in an API's description. */
export const isCredentialName = (name: string): boolean => suspicionOf(name) === 'always';

/** A connection's URL is there to hold secrets, so more of it is taken for one. */
export const isSecretOfConnectionUrl = (name: string, value: string): boolean =>
  suspicionOf(name) !== 'no' || name === 'code' || looksLikeToken(value);
