import { PenstockError, plural, shorten } from '@penstock/model';
import { identifier } from '../database/sql-text.ts';
import { objectSql } from '../table/values.ts';
import { comparable } from './combine.ts';
import { type Condition, conditionSql } from './conditions.ts';
import type { Frame } from './frame.ts';
import { withFreeNames } from './names.ts';
import { isFirstOf } from './rows.ts';

/** `words` say what must hold. */
export type Rule = { words: string } & (
  | Condition
  | { unique: string[] }
  | { column: string; in: { pipe: string; column: string } }
);

const NAMED_FAULTS = 5;
const KEPT_FAULTS = 1000;

const columnsOf = (rule: Rule): string[] => ('unique' in rule ? rule.unique : [rule.column]);

async function ruleSql(frame: Frame, rule: Rule): Promise<string> {
  if ('unique' in rule) return isFirstOf(frame, await frame.need(rule.unique));
  const column = await frame.needOne(rule.column);
  if ('is' in rule)
    return `${await conditionSql(frame, rule)}${rule.is === '!=' ? ` AND ${column.sql} IS NOT NULL` : ''}`;
  const lookup = frame.shaping.lookup(rule.in.pipe);
  const [own, its] = comparable(column, await lookup.needOne(rule.in.column, ` in "${rule.in.pipe}"`));
  return `${own} IN (SELECT ${its} FROM ${lookup.relation})`;
}

/** The first rows at fault, each led by the columns of its rule, so that a long row does not hide them. */
async function describeFaults(faults: Frame, fault: string, rules: Rule[]): Promise<string> {
  const columns = faults.columns.filter(({ sql }) => sql !== fault);
  const texts = rules.map((rule, place) => {
    const first = columnsOf(rule).flatMap((name) => faults.find(name) ?? []);
    return `WHEN ${place} THEN ${objectSql([...new Set([...first, ...columns])])}`;
  });
  const rows = await faults.ask(
    `SELECT ${fault}, CASE ${fault} ${texts.join(' ')} END FROM ${faults.from} LIMIT ${NAMED_FAULTS}`,
  );
  return rows.map(([place, row = '']) => `\n  ${rules[Number(place)]?.words}: ${shorten(row)}`).join('');
}

/** Each rule sees all the rows that come to the check. */
export async function check(frame: Frame, { rules, otherwise }: { rules: Rule[]; otherwise?: 'fail' | 'drop' }) {
  const { query, shaping } = frame;
  if (rules.length === 0) return;
  await frame.need(rules.flatMap(columnsOf));
  const shuffles = rules.some((rule) => !('is' in rule));
  if (shuffles) frame.numbered();
  const tests: string[] = [];
  for (const [place, rule] of rules.entries())
    tests.push(`WHEN (${await ruleSql(frame, rule)}) IS NOT TRUE THEN ${place}`);
  const name = query.freshName('failed rule');
  const fault = identifier(name);
  frame.project([...frame.columns, { name, type: 'integer', sql: `CASE ${tests.join('\n      ')} END` }], {
    isCostly: shuffles,
  });
  frame.isSorted &&= !shuffles;
  const columns = frame.columns.slice(0, -1);
  const count = Number((await frame.probe([`count(${fault})`]))[0]);
  shaping.step.report.faults = count;
  if (count > 0) {
    const faults = frame.fork();
    faults.project(faults.columns, { rest: ` WHERE ${fault} IS NOT NULL` });
    faults.sort([], ` LIMIT ${KEPT_FAULTS}`);
    await faults.hold(true);
    const first = `${count > NAMED_FAULTS ? ' The first are:' : ''}${await describeFaults(faults, fault, rules)}`;
    const words = `[${rules.map((rule) => query.bind(rule.words)).join(', ')}][${fault} + 1]`;
    faults.project([
      ...withFreeNames([{ name: 'failed rule', type: 'text' as const, sql: words }], columns),
      ...columns,
    ]);
    await shaping.step.keepFaults?.(faults);
    if (otherwise !== 'drop') throw new PenstockError(`${plural(count, 'row fails', 'rows fail')} the check.${first}`);
    shaping.warn(`${plural(count, 'row fails the check, and is', 'rows fail the check, and are')} left out.${first}`);
  }
  const orFail = `CASE WHEN ${fault} IS NULL THEN true ELSE error('A row fails the check.') END`;
  frame.project(columns, {
    rest: ` WHERE ${otherwise === 'drop' ? `${fault} IS NULL` : query.either('true', orFail)}`,
  });
}
