import { refuseUnfilledParams } from './credentials/unfilled.ts';
import { InvalidError } from './errors.ts';
import { ExactNumber, type Json, type JsonObject, NUMBER_LITERAL, numberFrom, parseJson } from './json.ts';
import { quoteList } from './words.ts';

/** The model's parameters with the given values in place of their defaults. */
export function settleParams(declared: JsonObject, given: JsonObject = {}): JsonObject {
  for (const name of Object.keys(given)) {
    if (Object.hasOwn(declared, name)) continue;
    throw new InvalidError(`The model has no parameter "${name}". It declares: ${quoteList(Object.keys(declared))}.`, {
      field: 'params',
    });
  }
  const params = { ...declared, ...given };
  refuseUnfilledParams(params);
  return params;
}

/** A typed-in value, as the kind of value that the parameter's default is. Text that is not of that kind stays text. */
export function paramFromText(text: string, declared: Json | undefined): Json {
  if (typeof declared === 'number' || declared instanceof ExactNumber) {
    return NUMBER_LITERAL.test(text) ? numberFrom(text) : text;
  }
  if (typeof declared === 'boolean') return text === 'true' || text === 'false' ? text === 'true' : text;
  return typeof declared === 'object' && declared !== null && /^\s*[[{]/.test(text) ? parseJson(text) : text;
}
