import { isJsonObject, type Json } from '@penstock/model';
import { hasNestedValues, mentions, type Page } from '@penstock/tables';
import { envelopeOf, nameOf } from './envelope.ts';
import { type Evidence, isIgnored, type Statement } from './evidence.ts';

/** The few signs that servers put inside their rows. The rows are parsed only where their text may hold one. */
export async function signsInRows(
  page: Page,
  rootPath: string | undefined,
  ignore: readonly string[],
): Promise<Pick<Evidence, 'more' | 'partial'>> {
  const signs: Pick<Evidence, 'more' | 'partial'> = { more: [], partial: [] };
  if (page.format !== 'json' && page.format !== 'jsonl') return signs;
  const part = await page.part();
  const names = part.columns.map(({ name }) => name);
  const isNested = hasNestedValues(part);
  const gerritFlag = names.find((name) => name.startsWith('_more_'));
  const isInflux =
    names.includes('statement_id') ||
    (names.includes('values') && names.includes('partial')) ||
    (isNested && names.length === 1 && names[0] === 'results' && mentions(part, '"statement_id"'));
  const hasOpenConnection =
    isNested &&
    // A search is as slow as its first character is common.
    mentions(part, 'Page"') &&
    [':', ': ', ' : '].some((colon) => mentions(part, `"hasNextPage"${colon}true`));
  if (!gerritFlag && !isInflux && !hasOpenConnection) return signs;

  const steps = rootPath?.replace(/\?$/, '');
  const add = (list: Statement[], path: string, value: Json): void => {
    const spellings = steps ? [path, `${steps}.${path}`, `${steps}.*.${path}`] : [path];
    if (list.length === 0 && !spellings.some((spelling) => isIgnored({ path: spelling, inHeader: false }, ignore)))
      list.push({ path, inHeader: false, value });
  };
  const [rows, body] = [await page.rows(), await page.envelope()];
  if (gerritFlag && rows.at(-1)?.[gerritFlag] === true) add(signs.more, gerritFlag, true);
  const visit = (value: Json, prefix: string, isListed: boolean): void => {
    if (Array.isArray(value)) for (const item of value) visit(item, prefix, true);
    if (!isJsonObject(value)) return;
    // In a reply that is streamed as lines, each but the last says that it is partial.
    const isStatement = isInflux && body !== undefined && ('statement_id' in value || 'values' in value);
    if (isStatement && value.partial === true) add(signs.partial, `${prefix}partial`, true);
    if (isStatement && typeof value.error === 'string') add(signs.partial, `${prefix}error`, value.error);
    // Outside any list, a connection may be the very one that is being paged.
    if (isJsonObject(value.pageInfo) && value.pageInfo.hasNextPage === true)
      add(isListed ? signs.partial : signs.more, `${prefix}pageInfo.hasNextPage`, true);
    for (const [key, child] of Object.entries(value))
      if (typeof child === 'object') visit(child, `${prefix}${key}.`, isListed);
  };
  const isListed =
    Array.isArray(envelopeOf(body, rootPath).holders.at(-1)?.leadsOn ?? body ?? []) || /\*/.test(steps ?? '');
  for (const row of rows) visit(row, '', isListed);
  return signs;
}

const QUANTITY = /^(?:qty|quantity|count|units)$/;

/** What a total beside these rows could be the sum of: each column, or each column times a quantity. */
export function sumsOf(rows: readonly Json[], onlyQuantities: boolean): Map<string, number> {
  const sums = new Map<string, number>();
  const add = (name: string, value: number): void => void sums.set(name, (sums.get(name) ?? 0) + value);
  for (const row of rows.filter(isJsonObject)) {
    const numbers = Object.entries(row).flatMap(([key, value]): [string, number][] => {
      const isNumber = /^-?\d+(?:\.\d+)?$/.test(String(value)) && !Array.isArray(value);
      return isNumber && !/(?:^|[_-])id$/i.test(key) && !/[a-z]I[dD]$/.test(key) ? [[key, Number(String(value))]] : [];
    });
    const quantity = numbers.find(([key]) => QUANTITY.test(nameOf(key)));
    for (const [key, value] of numbers) {
      if (!onlyQuantities || key === quantity?.[0]) add(`+${key}`, value);
      if (!onlyQuantities && quantity) add(`*${key}`, value * quantity[1]);
    }
  }
  return sums;
}
