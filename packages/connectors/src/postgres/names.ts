import { digestOf, PenstockError } from '@penstock/model';

const NAME_BYTES = 63;
const HASH_LENGTH = 8;
const SYSTEM_COLUMNS = ['tableoid', 'xmin', 'cmin', 'xmax', 'cmax', 'ctid'];
const PART = '"(?:[^"]|"")+"|[^.]+';
const TABLE_NAME = new RegExp(`^(?:(${PART})\\.)?(${PART})$`, 's');

/** The spellings to look for, best first. The first is the one to create. */
export type Spellings = [string, ...string[]];

function withHash(name: string): string {
  const { read } = new TextEncoder().encodeInto(name, new Uint8Array(NAME_BYTES - HASH_LENGTH - 1));
  return `${name.slice(0, read).replaceAll('\0', '_')}_${digestOf(name).slice(0, HASH_LENGTH)}`;
}

/** The server would cut a long name, and so merge two. The result depends on nothing but the name. */
const storable = (name: string): string =>
  name === '' || name.includes('\0') || Buffer.byteLength(name) > NAME_BYTES ? withHash(name) : name;

/** Every table has hidden columns whose names no other may take. */
export const columnName = (name: string): string => (SYSTEM_COLUMNS.includes(name) ? `${name}_` : storable(name));

/** A bare name also finds what SQL made of it without quotes. */
function spellingsOf(part: string): Spellings {
  if (/^".+"$/s.test(part)) return [storable(part.slice(1, -1).replaceAll('""', '"'))];
  return [storable(part), storable(part.toLowerCase())];
}

export function parseTableName(text: string): { schema: Spellings | undefined; table: Spellings } {
  const [, schema, table] = TABLE_NAME.exec(text.trim()) ?? [];
  if (table === undefined) {
    throw new PenstockError(
      `"${text}" is neither a table nor schema.table. Put a name that has a dot in double quotes.`,
      {
        field: 'table',
      },
    );
  }
  return { schema: schema === undefined ? undefined : spellingsOf(schema), table: spellingsOf(table) };
}

/** The one of that name, or else the only one that differs in case alone. */
export function findNamed<Item extends { name: string }>(items: Item[], name: string): Item | undefined {
  const lower = name.toLowerCase();
  const alike = items.filter((item) => item.name.toLowerCase() === lower);
  return alike.length === 1 ? alike[0] : alike.find((item) => item.name === name);
}
