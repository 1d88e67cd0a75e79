import type { ColumnType } from '@penstock/model';

/** From the text that the server makes of a type's value to Penstock's, which may be repeated, and back. */
export function spellings(value: string, from: ColumnType, to: ColumnType | undefined): [string, string] | undefined {
  const bare = `trim(BOTH '"' FROM ${value})`;
  const quoted = (text: string) => (to === 'json' ? `concat('"', ${text}, '"')` : text);
  const natural = `replace(replace(${bare}, 'T', ' '), 'Z', '')`;
  switch (from) {
    case 'boolean':
      return [`if(${value} IN ('1', 'true'), 'true', 'false')`, `if(${value} IN ('1', 'true'), '1', '0')`];
    case 'decimal':
      return [`if(locate('.', ${value}), trim(TRAILING '.' FROM trim(TRAILING '0' FROM ${value})), ${value})`, value];
    case 'date':
      return [quoted(bare), bare];
    case 'timestamp':
      return [
        quoted(`regexp_replace(concat(replace(${natural}, ' ', 'T'), 'Z'), '(?<=[.][0-9]{3})000Z', 'Z')`),
        natural,
      ];
    default:
      return undefined;
  }
}
