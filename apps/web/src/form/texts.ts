import { isJsonObject, type Json, NUMBER_LITERAL, numberFrom, textOf } from '@penstock/model';

export const asText = (value: unknown): string => (value === undefined ? '' : textOf(value as Json));

/** A number where the text is exactly one, else the text: 00501 and 1.50 stay as they were typed. */
export function numberOrText(text: string): Json {
  const number = NUMBER_LITERAL.test(text) ? numberFrom(text) : text;
  return String(number) === text ? number : text;
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export interface Entry {
  name: string;
  value: Json;
  filename?: string;
  optional?: boolean;
}

export const entriesIn = (list: unknown): Entry[] =>
  listOf(list).map((row) => ({ name: '', value: '', ...(isJsonObject(row) ? row : {}) }));
