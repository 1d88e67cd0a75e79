import { type Json, valueAt } from '@penstock/model';
import { type Slot, withParameter } from '../parameters.ts';
import type { Sample } from '../source.ts';
import { hasSameRows, type Plan, type Scene, seemsWhole, startsAlike } from './plan.ts';

const BAD_REQUEST = 400;

const askWith = ({ source, request }: Scene, slot: Slot, value: Json): Promise<Sample> =>
  source.sample(withParameter(request, slot, value));

/** A guessed plan with the number that its server counts from, or undefined if the server does not count by it. */
export async function calibrated(given: Scene, plan: Plan): Promise<Plan | undefined> {
  const scene = { ...given, request: plan.request ?? given.request };
  const { paging, slot } = plan;
  if (slot && paging.type === 'field') return (await goesById(scene, slot, paging.field)) ? plan : undefined;
  if (!slot || (paging.type !== 'page' && paging.type !== 'offset')) return plan;
  const start = await (paging.type === 'page' ? firstPage : firstOffset)(scene, slot, paging.start ?? 0);
  if (start === undefined) return undefined;
  const type = paging.type === 'offset' && (await countsPages(scene, slot, start)) ? 'page' : paging.type;
  return { ...plan, paging: { ...paging, type, start } };
}

/** Some servers call the number of a page its offset. Counting rows would then skip most pages. */
async function countsPages(scene: Scene, slot: Slot, start: number): Promise<boolean> {
  if (scene.first.rows.length < 2 || scene.source.tools.prober.left < 2) return false;
  const { rows } = await askWith(scene, slot, start + 1);
  const known = new Set(scene.first.rows.map(scene.identity));
  return rows.length > 0 && !rows.some((row) => known.has(scene.identity(row)));
}

async function firstPage(scene: Scene, slot: Slot, expected: number): Promise<number | undefined> {
  const { first } = scene;
  const second = await askWith(scene, slot, expected + 1);
  if (hasSameRows(scene, second) && expected === 1) return undefined;
  // 1 comes first, as many servers take 0 for 1.
  for (const start of [1, 0]) {
    const sample = await askWith(scene, slot, start);
    if (sample.status === BAD_REQUEST && expected === 1) return undefined;
    if (!startsAlike(scene, sample)) continue;
    // A server that pages only when asked to has already given everything.
    const gaveAll = sample.rows.length < first.rows.length && seemsWhole(scene);
    return gaveAll ? undefined : start;
  }
  return undefined;
}

async function firstOffset(scene: Scene, slot: Slot, expected: number): Promise<number | undefined> {
  const { first, identity } = scene;
  const ids = first.rows.map(identity);
  const {
    status,
    rows: [next],
  } = await askWith(scene, slot, expected + ids.length);
  if (status === BAD_REQUEST && scene.signs.saysMore !== false) return undefined;
  if (!next) {
    const isKnown = (await shiftsBy(scene, slot, expected + 1)) || (await countsPages(scene, slot, expected));
    return isKnown ? expected : undefined;
  }
  const seenAt = ids.indexOf(identity(next));
  const start = seenAt < 0 ? expected : seenAt === ids.length - 1 && seenAt > 0 ? expected + 1 : undefined;
  return start !== undefined && start <= 1 && startsAlike(scene, await askWith(scene, slot, start)) ? start : undefined;
}

/** New rows prove nothing where every reply has other rows, so the first id must also lead into the first page. */
async function goesById(scene: Scene, slot: Slot, field: string): Promise<boolean> {
  const { first, identity, source } = scene;
  const ids = first.rows.map(identity);
  const { rows } = await askWith(scene, slot, valueAt(first.rows.at(-1) ?? {}, field) ?? null);
  const known = new Set(ids);
  const hasNew = rows.some((row) => !known.has(identity(row)));
  if (!hasNew || ids.length < 2 || source.tools.prober.left === 0) return true;
  const [row] = (await askWith(scene, slot, valueAt(first.rows[0] ?? {}, field) ?? null)).rows;
  return row !== undefined && ids.slice(0, 2).includes(identity(row));
}

/** With no second page to show it, that the server knows a parameter shows in its skipping the first row. */
export async function shiftsBy(scene: Scene, slot: Slot, value: Json): Promise<boolean> {
  const [, second] = scene.first.rows;
  const [row] = second ? (await askWith(scene, slot, value)).rows : [];
  return second !== undefined && row !== undefined && scene.identity(row) === scene.identity(second);
}
