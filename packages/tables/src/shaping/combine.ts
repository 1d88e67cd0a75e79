import { PenstockError, plural, shorten } from '@penstock/model';
import { identifier } from '../database/sql-text.ts';
import { absentSql, maskSql } from '../staging/presence.ts';
import type { NamedValue } from '../table/relation.ts';
import { objectSql } from '../table/values.ts';
import type { Frame } from './frame.ts';
import { withFreeNames } from './names.ts';
import { asText, commonType, keyText, type Sourced, settle, sourced } from './types.ts';

const within = (table: string, column: NamedValue): NamedValue => ({ ...column, sql: `${table}.${column.sql}` });

/** Keys compare as text, which integers do by themselves. A timestamp finds its moment however that is spelled. */
export function comparable(own: NamedValue, its: NamedValue): [string, string] {
  if (own.type === 'integer' && its.type === 'integer') return [own.sql, its.sql];
  const areTimes = own.type === 'timestamp' || its.type === 'timestamp';
  const key = (value: NamedValue) =>
    areTimes ? `coalesce(time_order(${asText(value)}), ${asText(value)})` : keyText(value);
  return [key(own), key(its)];
}

interface Join {
  pipe: string;
  on: Record<string, string>;
  keep?: 'all' | 'matched' | 'unmatched';
  many?: boolean | undefined;
  prefix?: string | undefined;
}

/** Counts the matches of each row, if a count is wanted or some row may have two. */
async function checkMatches(
  frame: Frame,
  lookup: Frame,
  pairs: [NamedValue, NamedValue][],
  { pipe, keep, many }: Join,
) {
  const { shaping, query } = frame;
  const keys = pairs.map(([own, its]) => comparable(within(frame.from, own), its));
  const counted = `SELECT ${keys.map(([, its], place) => `${its} AS key${place}`).join(', ')}, count(*) AS matches FROM ${lookup.relation} GROUP BY ALL`;
  const mustBeOne = !many && keep !== 'unmatched';
  if (!shaping.isInspected && (!mustBeOne || (await query.rows(`${counted} HAVING count(*) > 1 LIMIT 1`)).length === 0))
    return;
  const its = identifier(query.freshName('matches'));
  const key = objectSql(pairs.map(([own]) => within(frame.from, own)));
  const [[matched, all, twice, example = ''] = []] = await frame.ask(
    `SELECT count(${its}.matches), count(*), count(*) FILTER (${its}.matches > 1), arg_min(${key}, ${frame.row}) FILTER (${its}.matches > 1)
    FROM ${frame.from} LEFT JOIN (${counted}) AS ${its} ON ${keys.map(([own], place) => `${own} = ${its}.key${place}`).join(' AND ')}`,
  );
  shaping.step.report.matches = {
    matched: Number(matched),
    unmatched: Number(all) - Number(matched),
    twice: Number(twice),
  };
  if (!mustBeOne || twice === '0') return;
  throw new PenstockError(
    `${plural(Number(twice), 'row has', 'rows have')} more than one match in "${pipe}", the first being ${shorten(example)}. Set \`many\` to get a row for each match, or remove the duplicates there.`,
  );
}

export async function join(frame: Frame, options: Join) {
  const { pipe, on, keep = 'all', many, prefix = `${pipe}_` } = options;
  const { shaping, query } = frame;
  const lookup = shaping.lookup(pipe);
  const owns = await frame.need(Object.keys(on));
  const keys = await lookup.need(Object.values(on), ` in "${pipe}"`);
  const pairs = owns.map((own, place): [NamedValue, NamedValue] => [own, keys[place] ?? own]);
  const row = frame.numbered();
  await checkMatches(frame, lookup, pairs, options);

  const multiplies = many === true && keep !== 'unmatched';
  const itsRow = multiplies && lookup.numbered();
  const its = identifier(query.freshName(pipe));
  const others =
    keep === 'unmatched' ? [] : lookup.columns.filter(({ name }) => !keys.some((key) => key.name === name));
  const prefixed = <T extends { name: string }>(column: T): T =>
    frame.find(column.name) ? { ...column, name: prefix + column.name } : column;
  const masks = new Map(others.flatMap(({ presence }) => presence?.mask ?? []).map((mask) => [mask, '']));
  for (const mask of masks.keys()) masks.set(mask, identifier(query.freshName('mask')));
  const added = others.map(({ presence, ...column }) => ({
    ...prefixed(within(its, column)),
    presence: presence && { ...presence, mask: masks.get(presence.mask) ?? '' },
    fromSql: column.fromSql || keep === 'all',
  }));
  const kind = { all: 'LEFT', matched: 'INNER', unmatched: 'ANTI' }[keep];
  const conditions = pairs.map(([own, key]) => comparable(within(frame.from, own), within(its, key)).join(' = '));
  const hasOne = `\n  QUALIFY CASE WHEN count(*) OVER (PARTITION BY ${row}) = 1 THEN true ELSE error('A row has two matches in the join.') END`;
  const last = multiplies
    ? `\n  ORDER BY ${row}, ${its}.${itsRow}`
    : keep === 'unmatched'
      ? ''
      : query.either('', hasOne);
  if (keep !== 'unmatched') {
    frame.absent.push(...lookup.absent.filter(({ name }) => !lookup.find(name)).map(prefixed));
    frame.isOpen ||= lookup.isOpen;
  }
  frame.project([...frame.columns, ...withFreeNames(added, frame.columns, shaping.warn)], {
    extra: query.either([...masks].map(([mask, name]) => `, ${its}.${mask} AS ${name}`).join(''), ''),
    rest: ` ${kind} JOIN ${lookup.relation} AS ${its} ON ${conditions.join(' AND ')}${last}`,
    isCostly: true,
  });
  frame.isSorted = multiplies;
  if (multiplies) frame.row = undefined;
}

export async function append(frame: Frame, { pipe }: { pipe: string }) {
  const { query } = frame;
  const lookup = frame.shaping.lookup(pipe);
  frame.sort();
  await frame.hold();
  const byName = new Map<string, { name: string; own?: Sourced; its?: Sourced }>();
  for (const own of await sourced(frame, frame.columns))
    byName.set(own.column.name.toLowerCase(), { name: own.column.name, own });
  for (const its of await sourced(lookup, lookup.columns)) {
    const { name } = its.column;
    byName.set(name.toLowerCase(), { name, ...byName.get(name.toLowerCase()), its });
  }
  const merged = [];
  for (const { name, own, its } of byName.values()) {
    const sides = [own ?? [], its ?? []].flat();
    const isSparse = !own || !its || sides.some(({ column }) => column.presence);
    const fromSql = sides.some(({ column }) => column.fromSql);
    merged.push({ name, own, its, isSparse, fromSql, ...(await commonType(sides)) });
  }
  // A column that one table lacks is a key that its rows never had.
  const sparse = merged.filter(({ isSparse }) => isSparse);
  const mask = identifier(query.freshName('mask'));
  const maskOf = (side: 'own' | 'its'): string => {
    const has = sparse.map(({ [side]: given }) => {
      const presence = given?.column.presence;
      return presence ? `NOT ${absentSql(presence.mask, presence.place)}` : String(given !== undefined);
    });
    return has.length > 0 ? query.either(`, ${maskSql(has)} AS ${mask}`, '') : '';
  };
  const columns = merged.map((each): NamedValue => {
    const { name, own, like, fromSql, convert, isSparse } = each;
    const presence = isSparse ? { mask, place: sparse.indexOf(each) } : undefined;
    return { ...like, name, fromSql, presence, sql: own ? convert(own) : 'NULL' };
  });
  const theirs = merged.map(({ its, convert }) => (its ? convert(its) : 'NULL')).join(', ') || 'NULL';
  const rest = ` UNION ALL\n  SELECT ${theirs}${maskOf('its')}\n  FROM ${lookup.relation}`;
  frame.project(columns, { extra: maskOf('own'), rest, merges: true });
  frame.absent.push(...lookup.absent);
  frame.isOpen ||= lookup.isOpen;
  await settle(
    frame,
    merged.flatMap(({ name, isOpen }) => (isOpen ? name : [])),
  );
}
