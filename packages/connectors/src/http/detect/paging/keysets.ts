import { type Json, plainName, textOf, valueAt } from '@penstock/model';
import { AFTER_PARAMETERS, BEFORE_PARAMETERS } from '../../conventions.ts';
import { idColumn } from '../identity.ts';
import { nameOf, objectWith } from '../jsonata.ts';
import { type Slot, settableIn, slotOf } from '../parameters.ts';
import { rowsExpression } from '../place.ts';
import { type Candidate, type Plan, type Probe, settingOf } from './plan.ts';
import { freeSlotsFor } from './slots.ts';

const LOWER_BOUND = /since|after|from|start|begin|min|gte?$/;
const UPPER_BOUND = /until|before|end|max|^to|lte?$/;
const TIME = /^(?:\d{4}-\d\d-\d\d|(?:\d{10}|\d{13})(?=\.|$))/;

function directionOf(ids: Json[]): 'rising' | 'falling' | undefined {
  const texts = ids.map(textOf);
  const steps = texts.slice(1).map((text, at) => text.localeCompare(texts[at] ?? '', 'en', { numeric: true }));
  if (steps.every((step) => step > 0)) return 'rising';
  return steps.every((step) => step < 0) ? 'falling' : undefined;
}

const byField = (slot: Slot, field: string): Plan => ({ slot, paging: { type: 'field', ...settingOf(slot), field } });

/** Paging from the id of a page's last row. */
export function byId(probe: Probe): Candidate[] {
  const { first, positions, source } = probe;
  const field = idColumn(first.rows);
  if (field === undefined) return [];
  const ids = first.rows.map((row) => valueAt(row, field) ?? null);
  const direction = directionOf(ids);
  const pasted = positions.filter(({ kind }) => kind === 'cursor').map(({ key }) => key);
  const inListOrder = AFTER_PARAMETERS.filter((name) => /after|marker|last/i.test(name));
  const usual = {
    rising: AFTER_PARAMETERS,
    falling: [...inListOrder.slice(0, 1), ...BEFORE_PARAMETERS, ...inListOrder],
    unordered: [...AFTER_PARAMETERS, ...BEFORE_PARAMETERS],
  }[direction ?? 'unordered'];
  const plans = freeSlotsFor(probe, [...new Set([...pasted, ...usual])]).map((slot) => byField(slot, field));
  const onwards = { evidence: `the rows have "${field}"`, plans, likely: 2, value: ids.at(-1) };
  if (direction !== 'rising' || !source.place || probe.request.method !== 'GET') return [onwards];
  // A log may show its latest rows, oldest first, and page back from the first of them.
  const firstId = `(${rowsExpression(source.place)})[0].${field.split('.').map(nameOf).join('.')}`;
  const backwards = BEFORE_PARAMETERS.map((param): Plan => {
    const next = `($first := ${firstId}; $exists($first) ? ${objectWith(['query', param], '$first')})`;
    return { slot: { param, in: 'query' }, paging: { type: 'expression', next } };
  });
  return [onwards, { evidence: onwards.evidence, plans: backwards, likely: 0, value: ids[0] }];
}

/** The same for two times that are written alike. */
const timeShape = (value: Json): string | undefined => TIME.exec(textOf(value))?.[0].replace(/\d/g, '0');

/**
 * Paging by a pasted bound on the column that the rows are sorted by: a time, or a parameter with the column's own name,
 * as etcd's `key`.
 */
export function byOrder({ request, first: { rows } }: Probe): Candidate[] {
  // A row that is a list, as a candle of prices is, starts with its time.
  const fields = Array.isArray(rows[0]?.value) ? ['value.0'] : Object.keys(rows[0] ?? {});
  const plans = fields.flatMap((field) => {
    const values = rows.map((row) => valueAt(row, field) ?? null);
    const distinct = values.filter((value, at) => at === 0 || textOf(value) !== textOf(values[at - 1] ?? null));
    const shape = timeShape(values[0] ?? null);
    const direction = shape && distinct.length > 1 ? directionOf(distinct) : undefined;
    const bound = direction && (direction === 'rising' ? LOWER_BOUND : UPPER_BOUND);
    return settableIn(request)
      .filter(({ key, value }) =>
        key === field
          ? distinct.length === rows.length && rows.length > 1
          : bound?.test(plainName(key)) && timeShape(value) === shape,
      )
      .map((parameter) => byField(slotOf(parameter), field));
  });
  return [
    { evidence: 'the request has a bound on the column that orders the rows', plans: plans.slice(0, 2), likely: 2 },
  ];
}
