import { type Json, valueAt } from '@penstock/model';
import { type Slot, withParameter } from '../parameters.ts';
import type { Sample } from '../source.ts';
import { hasSameRows, type Plan, type Probe, seemsWhole, startsAlike } from './plan.ts';

const BAD_REQUEST = 400;

const askWith = ({ source, request }: Probe, slot: Slot, value: Json): Promise<Sample> =>
  source.sample(withParameter(request, slot, value));

/** A guessed plan with the number that its server counts from, or undefined if the server does not count by it. */
export async function calibrated(given: Probe, plan: Plan): Promise<Plan | undefined> {
  const probe = { ...given, request: plan.request ?? given.request };
  const { paging, slot } = plan;
  if (slot && paging.type === 'field') return (await goesById(probe, slot, paging.field)) ? plan : undefined;
  if (!slot || (paging.type !== 'page' && paging.type !== 'offset')) return plan;
  const start = await (paging.type === 'page' ? firstPage : firstOffset)(probe, slot, paging.start ?? 0);
  if (start === undefined) return undefined;
  const type = paging.type === 'offset' && (await countsPages(probe, slot, start)) ? 'page' : paging.type;
  return { ...plan, paging: { ...paging, type, start } };
}

/** Some servers call the number of a page its offset. Counting rows would then skip most pages. */
async function countsPages(probe: Probe, slot: Slot, start: number): Promise<boolean> {
  if (probe.first.rows.length < 2 || probe.source.tools.probeClient.left < 2) return false;
  const { rows } = await askWith(probe, slot, start + 1);
  const known = new Set(probe.first.rows.map(probe.identity));
  return rows.length > 0 && !rows.some((row) => known.has(probe.identity(row)));
}

async function firstPage(probe: Probe, slot: Slot, expected: number): Promise<number | undefined> {
  const { first } = probe;
  const second = await askWith(probe, slot, expected + 1);
  if (hasSameRows(probe, second) && expected === 1) return undefined;
  // 1 comes first, as many servers take 0 for 1.
  for (const start of [1, 0]) {
    const sample = await askWith(probe, slot, start);
    if (sample.status === BAD_REQUEST && expected === 1) return undefined;
    if (!startsAlike(probe, sample)) continue;
    // A server that pages only when asked to has already given everything.
    const gaveAll = sample.rows.length < first.rows.length && seemsWhole(probe);
    return gaveAll ? undefined : start;
  }
  return undefined;
}

async function firstOffset(probe: Probe, slot: Slot, expected: number): Promise<number | undefined> {
  const { first, identity } = probe;
  const ids = first.rows.map(identity);
  const {
    status,
    rows: [next],
  } = await askWith(probe, slot, expected + ids.length);
  if (status === BAD_REQUEST && probe.signs.saysMore !== false) return undefined;
  if (!next) {
    const isKnown = (await shiftsBy(probe, slot, expected + 1)) || (await countsPages(probe, slot, expected));
    return isKnown ? expected : undefined;
  }
  const seenAt = ids.indexOf(identity(next));
  const start = seenAt < 0 ? expected : seenAt === ids.length - 1 && seenAt > 0 ? expected + 1 : undefined;
  return start !== undefined && start <= 1 && startsAlike(probe, await askWith(probe, slot, start)) ? start : undefined;
}

/** New rows prove nothing where every reply has other rows, so the first id must also lead into the first page. */
async function goesById(probe: Probe, slot: Slot, field: string): Promise<boolean> {
  const { first, identity, source } = probe;
  const ids = first.rows.map(identity);
  const { rows } = await askWith(probe, slot, valueAt(first.rows.at(-1) ?? {}, field) ?? null);
  const known = new Set(ids);
  const hasNew = rows.some((row) => !known.has(identity(row)));
  if (!hasNew || ids.length < 2 || source.tools.probeClient.left === 0) return true;
  const [row] = (await askWith(probe, slot, valueAt(first.rows[0] ?? {}, field) ?? null)).rows;
  return row !== undefined && ids.slice(0, 2).includes(identity(row));
}

/** With no second page to show it, that the server knows a parameter shows in its skipping the first row. */
export async function shiftsBy(probe: Probe, slot: Slot, value: Json): Promise<boolean> {
  const [, second] = probe.first.rows;
  const [row] = second ? (await askWith(probe, slot, value)).rows : [];
  return second !== undefined && row !== undefined && probe.identity(row) === probe.identity(second);
}
