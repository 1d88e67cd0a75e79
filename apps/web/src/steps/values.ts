import {
  type ColumnType,
  escapeTemplate,
  isReference,
  type Json,
  numberFrom,
  parseTemplate,
  textOf,
} from '@penstock/model';

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;
const GROUPED = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;

export const isNumberType = (type: ColumnType | undefined): boolean =>
  type === 'integer' || type === 'decimal' || type === 'float';

/** What a typed text means beside a column of this type. */
export function typedValue(text: string, type: ColumnType | undefined): Json {
  const plain = isNumberType(type) && GROUPED.test(text.trim()) ? text.trim().replaceAll(',', '') : text.trim();
  if ((isNumberType(type) || type === 'json') && NUMBER.test(plain)) return numberFrom(plain);
  return (type === 'boolean' || type === 'json') && /^(true|false)$/.test(plain) ? plain === 'true' : text;
}

/** A value from the rows, for a setting in which `$` might begin a reference. */
export const literally = (value: Json): Json => (typeof value === 'string' ? escapeTemplate(value) : value);

const readsModel = (text: string): boolean =>
  parseTemplate(text).some((part) => isReference(part) && ['params', 'marks', 'run'].includes(part.source));

/** The same for what was typed, where `$params.x` is meant as a reference. */
export const settingOf = (text: string, type: ColumnType | undefined): Json =>
  readsModel(text) ? text : literally(typedValue(text, type));

export function textOfSetting(value: Json | undefined): string {
  if (typeof value !== 'string') return value === undefined || value === null ? '' : textOf(value);
  return parseTemplate(value).some(isReference) ? value : parseTemplate(value).join('');
}
