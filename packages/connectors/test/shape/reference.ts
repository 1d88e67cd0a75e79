// The steps over plain lists of rows, written for clarity alone. A table is { names, rows }; undefined is a failure.
import { ExactNumber, isJsonObject, numberFrom, stringifyJson, textOf } from '@penstock/model';

const PLACES = 30;
export const isNumber = (value) => typeof value === 'number' || value instanceof ExactNumber;

function scaled(number) {
  const [whole, fraction = ''] = String(number).split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0'));
}

function unscaled(units) {
  const digits = String(units < 0n ? -units : units).padStart(PLACES + 1, '0');
  return numberFrom(
    `${units < 0n ? '-' : ''}${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`.replace(/\.?0*$/, ''),
  );
}

const sign = (a, b) => (a < b ? -1 : a > b ? 1 : 0);
const byText = (a, b) => sign(a.toLowerCase(), b.toLowerCase()) || sign(a, b);
const order = (a, b) =>
  isNumber(a) && isNumber(b) ? sign(scaled(a), scaled(b)) : isNumber(b) - isNumber(a) || byText(textOf(a), textOf(b));
/** Text that is all numbers goes by their size, and empty text then comes last. */
function orderAmong(cells) {
  if (!cells.every((cell) => cell === null || /^(-?\d+(\.\d+)?)?$/.test(textOf(cell)))) return order;
  const size = (cell) => (cell === '' ? Infinity : scaled(textOf(cell)));
  return (a, b) => sign(size(a), size(b)) || byText(textOf(a), textOf(b));
}
const keyOf = (row, names) => stringifyJson(names.map((name) => (row[name] === null ? null : textOf(row[name]))));

function groupsOf(rows, names) {
  const groups = new Map();
  for (const row of rows) groups.set(keyOf(row, names), [...(groups.get(keyOf(row, names)) ?? []), row]);
  return [...groups.values()];
}

function meets(cell, { is, value }) {
  if (is === '!=') return !meets(cell, { is: '=', value });
  if (is === 'empty' || is === 'not-empty') return (cell === null || cell === '') === (is === 'empty');
  if (cell === null) return false;
  if (is === 'in') return value.some((each) => meets(cell, { is: '=', value: each }));
  if (is === '=') return textOf(cell) === textOf(value);
  if (is === 'contains') return textOf(cell).toLowerCase().includes(textOf(value).toLowerCase());
  if (!/^-?\d+(\.\d+)?$/.test(textOf(cell))) return false;
  const side = sign(scaled(textOf(cell)), scaled(value));
  return { '<': side < 0, '<=': side <= 0, '>': side > 0, '>=': side >= 0 }[is];
}

const MEASURES = {
  count: (all) => all.filter((value) => value !== null).length,
  distinct: (all) => new Set(all.filter((value) => value !== null).map(textOf)).size,
  sum: (all) =>
    all.some(isNumber) ? unscaled(all.filter(isNumber).reduce((sum, value) => sum + scaled(value), 0n)) : null,
  min: (all, by) => all.filter((value) => value !== null && value !== '').sort(by)[0] ?? (all.includes('') ? '' : null),
  first: (all) => all[0] ?? null,
  list: (all) => all,
};

const withCells = ({ names, rows }, column, change) => ({
  names,
  rows: rows.map((row) => ({ ...row, [column]: change(row[column]) })),
});
const swapped = (names, column, others) => names.flatMap((name) => (name === column ? others : name));

function flatten({ names, rows }, column, isTop = true) {
  const keys = [...new Set(rows.flatMap((row) => (isJsonObject(row[column]) ? Object.keys(row[column]) : [])))];
  const hasOthers = rows.some((row) => row[column] !== null && !isJsonObject(row[column]));
  if (keys.length === 0) return { names: isTop && !hasOthers ? swapped(names, column, []) : names, rows };
  const made = keys.map((key) => `${column}_${key}`);
  const opened = rows.map(({ [column]: cell, ...row }) => ({
    ...row,
    [column]: isJsonObject(cell) ? null : cell,
    ...Object.fromEntries(keys.map((key, at) => [made[at], (isJsonObject(cell) ? cell[key] : null) ?? null])),
  }));
  const table = { names: swapped(names, column, hasOthers ? [column, ...made] : made), rows: opened };
  return made.reduce((flat, name) => flatten(flat, name, false), table);
}

const STEPS = {
  filter: ({ names, rows }, { where, match }) => ({
    names,
    rows: rows.filter((row) => where[match === 'any' ? 'some' : 'every']((each) => meets(row[each.column], each))),
  }),
  select: ({ rows }, { columns }) => ({ names: columns, rows }),
  drop: ({ names, rows }, { columns }) => ({ names: names.filter((name) => !columns.includes(name)), rows }),
  rename: ({ names, rows }, { columns }) => ({
    names: names.map((name) => columns[name] ?? name),
    rows: rows.map((row) => Object.fromEntries(names.map((name) => [columns[name] ?? name, row[name]]))),
  }),
  type: (table, { columns }) =>
    withCells(table, Object.keys(columns)[0], (cell) => (cell === null ? null : textOf(cell))),
  compute: ({ names, rows }, { column }) => ({
    names: [...names, column],
    rows: rows.map((row, at) => ({ ...row, [column]: at + 1 })),
  }),
  flatten: (table, { column }) => flatten(table, column),
  expand: ({ names, rows }, { column }) => ({
    names,
    rows: rows.flatMap((row) => {
      const items = Array.isArray(row[column]) ? row[column] : [row[column]];
      return (items.length > 0 ? items : [null]).map((item) => ({ ...row, [column]: item }));
    }),
  }),
  split: ({ names, rows }, { column, by, into }) => ({
    names: swapped(names, column, into),
    rows: rows.map((row) => {
      const [first = null, ...rest] = row[column] === null ? [] : textOf(row[column]).split(by);
      return { ...row, [into[0]]: first, [into[1]]: rest.length > 0 ? rest.join(by) : null };
    }),
  }),
  replace: (table, { column, values }) =>
    withCells(table, column, (cell) =>
      cell !== null && Object.hasOwn(values, textOf(cell)) ? values[textOf(cell)] : cell,
    ),
  clean: (table, { columns }) =>
    withCells(table, columns[0], (cell) => (typeof cell === 'string' ? cell.trim().toUpperCase() : cell)),
  fill(table, { column, value, down }) {
    let above = null;
    return withCells(table, column, (cell) => {
      above = cell ?? (down ? above : value);
      return above;
    });
  },
  dedupe({ names, rows }, { key = names, keep }) {
    const kept = groupsOf(rows, key).map((group) => group.at(keep === 'last' ? -1 : 0));
    return { names, rows: rows.filter((row) => kept.includes(row)) };
  },
  sort: ({ names, rows }, { by: [{ column, descending }] }) => ({
    names,
    rows: rows.toSorted(({ [column]: a }, { [column]: b }) =>
      a === null || b === null
        ? (a === null) - (b === null)
        : orderAmong(rows.map((row) => row[column]))(a, b) * (descending ? -1 : 1),
    ),
  }),
  limit: ({ names, rows }, step) => ({ names, rows: rows.slice(0, step.rows) }),
  group: ({ rows }, { by, values: [{ name, of, column }] }) => ({
    names: [...by, name],
    rows: (by.length > 0 ? groupsOf(rows, by) : [rows]).map((group) => ({
      ...group[0],
      [name]: MEASURES[of](
        group.map((row) => row[column]),
        orderAmong(rows.map((row) => row[column])),
      ),
    })),
  }),
  join({ names, rows }, { on, keep, many }, other) {
    const [[own, its]] = Object.entries(on);
    const added = keep === 'unmatched' ? [] : other.names.filter((name) => name !== its);
    const named = (name) => (names.includes(name) ? `other_${name}` : name);
    const matches = rows.map((row) =>
      other.rows.filter((each) => row[own] !== null && keyOf(row, [own]) === keyOf(each, [its])),
    );
    if (!many && keep !== 'unmatched' && matches.some((found) => found.length > 1)) return undefined;
    const joined = rows.flatMap((row, at) => {
      const found =
        matches[at].length === 0 ? (keep === 'matched' ? [] : [{}]) : keep === 'unmatched' ? [] : matches[at];
      return found.map((each) => ({
        ...row,
        ...Object.fromEntries(added.map((name) => [named(name), each[name] ?? null])),
      }));
    });
    return { names: [...names, ...added.map(named)], rows: joined };
  },
  append: (table, _, other) => ({
    names: [...new Set([...table.names, ...other.names])],
    rows: [...table.rows, ...other.rows],
  }),
  pivot({ names, rows }, step) {
    const keys = names.filter((name) => name !== step.names && name !== step.values);
    const heading = (row) => textOf(row[step.names]);
    if (groupsOf(rows, [...keys, step.names]).length < rows.length) return undefined;
    return {
      names: [...keys, ...new Set(rows.map(heading))],
      rows: groupsOf(rows, keys).map((group) => ({
        ...Object.fromEntries(keys.map((name) => [name, group[0][name]])),
        ...Object.fromEntries(group.map((row) => [heading(row), row[step.values]])),
      })),
    };
  },
  unpivot: ({ names, rows }, step) => ({
    names: [...names.filter((name) => !step.columns.includes(name)), step.names, step.values],
    rows: rows.flatMap((row) => step.columns.map((name) => ({ ...row, [step.names]: name, [step.values]: row[name] }))),
  }),
  check({ names, rows }, { rules: [rule], otherwise }, other) {
    const holds = (row) => {
      if (rule.unique) return groupsOf(rows, rule.unique).some(([first]) => first === row);
      if (row[rule.column] === null) return rule.is === 'empty';
      if (!rule.in) return meets(row[rule.column], rule);
      return other.rows.some((each) => keyOf(each, [rule.in.column]) === keyOf(row, [rule.column]));
    };
    return otherwise === 'drop' || rows.every(holds) ? { names, rows: rows.filter(holds) } : undefined;
  },
};

const tidy = ({ names, rows }) => ({
  names,
  rows: rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name] ?? null]))),
});

export const tableOf = (rows) => tidy({ names: [...new Set(rows.flatMap(Object.keys))], rows });

export function applyStep(table, step, other) {
  const result = STEPS[step.step](table, step, other);
  return result && tidy(result);
}
