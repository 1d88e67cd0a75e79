import type { PagingDocument } from '../../settings/paging.ts';
import { idColumn } from '../identity.ts';
import type { Sample } from '../source.ts';
import { conditions, onlyWhile } from './conditions.ts';
import { isCounting, type Plan, type Rehearsal, type Scene, type Trial } from './plan.ts';
import { hasSecondPage, isEndless, isSound, rehearse } from './rehearsal.ts';
import { countIn } from './signs.ts';

export const NO_SUCH_PAGE = [404, 410, 416];
export const END_STATUSES = [400, 404, 410, 416, 422];
const PAST_THE_END = /number of pages|(?:total|available|last) (?:number|page|count)|pages available/i;
const NO_MORE = /out of (?:range|bounds)|no (?:more|such|results)|invalid page|not (?:exist|found)/i;
const CAP =
  /only the first|\bmax(?:imum)?\b|max_|\blimit|exceed|too (?:large|high|deep|many|far|big)|window|(?:less|lower|greater|more) than|at most|up to|upgrade|\bcap/i;

/** The server refuses to go further, which says nothing of how many rows there are. */
export const isCap = ({ refusal = '' }: Sample): boolean => CAP.test(refusal) && !PAST_THE_END.test(refusal);

/** After a full page, a refusal is the end only if its status or its words say so. */
const saysEnd = (sample: Sample): boolean =>
  !isCap(sample) &&
  (NO_SUCH_PAGE.includes(sample.status) || [PAST_THE_END, NO_MORE].some((words) => words.test(sample.refusal ?? '')));

export const withPaging = (
  plan: Plan,
  fields: Pick<PagingDocument, 'endStatus' | 'totalPath' | 'totalHeader' | 'hasMorePath'>,
): Plan => ({
  ...plan,
  paging: { ...plan.paging, ...fields },
});

/** The plan, held to the total and the has-more flag that the reply states. */
export function guarded({ signs: { total, more } }: Scene, plan: Plan): Plan {
  return withPaging(plan, {
    ...(more && !more.inHeader && { hasMorePath: more.path }),
    ...(total && (total.inHeader ? { totalHeader: total.path } : { totalPath: total.path })),
  });
}

function withoutTotal(plan: Plan): Plan {
  const { totalPath: _path, totalHeader: _header, ...paging } = plan.paging;
  return { ...plan, paging };
}

/** Rehearses a plan and, where it reaches new rows but ends badly, finds the ending that fits the server. */
export async function tryOut(scene: Scene, bare: Plan, isTrusted = false): Promise<Trial> {
  let plan = guarded(scene, bare);
  let rehearsal = await rehearse(scene, plan);
  // A total that the rows outgrow was only the size of a page.
  if (rehearsal.rows > (countIn(scene.signs.total) ?? Number.POSITIVE_INFINITY)) {
    plan = withoutTotal(plan);
    rehearsal = await rehearse(scene, plan);
  }
  if (isFine(rehearsal) || !(isTrusted || hasSecondPage(rehearsal))) return { plan, rehearsal };
  for (const remedy of remedies(scene, plan, rehearsal)) {
    const again = await rehearse(scene, remedy);
    if (isFine(again) && again.rows >= rehearsal.rows) return { plan: remedy, rehearsal: again };
  }
  return { plan, rehearsal };
}

const isFine = (rehearsal: Rehearsal): boolean => isSound(rehearsal) && !isEndless(rehearsal.samples);

function remedies(scene: Scene, plan: Plan, rehearsal: Rehearsal): Plan[] {
  const status = rehearsal.samples.at(-1)?.status ?? 0;
  const stopping = Object.values(conditions(scene, plan)).flatMap(
    (condition) => (condition && onlyWhile(scene, plan, condition)) || [],
  );
  const isLoop = rehearsal.end === 'broken' && rehearsal.samples.length === 2 && scene.mayRepeat;
  if (rehearsal.end !== 'refused')
    return [
      ...(isLoop ? asScroll(plan) : []),
      ...(rehearsal.end === 'repeats' ? withKey(scene, plan) : []),
      ...stopping,
    ];
  // Where the server itself offered the page that it refuses, that may be a cap, and must not pass for the end.
  const wasShort = (rehearsal.fresh.at(-1) ?? 0) < scene.first.rows.length;
  const last = rehearsal.samples.at(-1);
  if (!wasShort && hasSecondPage(rehearsal) && last && !saysEnd(last)) return stopping;
  const mayBeEnd =
    isCounting(plan) || plan.paging.type === 'field' || (hasSecondPage(rehearsal) && (wasShort || status === 404));
  const byStatus =
    END_STATUSES.includes(status) && mayBeEnd && !plan.paging.hasMorePath
      ? [withPaging(plan, { endStatus: [status] })]
      : [];
  return scene.signs.pageCount && status !== 404 ? [...stopping, ...byStatus] : [...byStatus, ...stopping];
}

/** A run takes a row that two pages share once, if it knows the column that tells rows apart. */
function withKey({ first }: Scene, plan: Plan): Plan[] {
  const column = idColumn(first.rows);
  return column === undefined || column.includes('.') || isCounting(plan) ? [] : [{ ...plan, key: [column] }];
}

/** A cursor that the server moves by itself comes back the same. */
function asScroll({ paging, ...plan }: Plan): Plan[] {
  return paging.type === 'cursor' ? [{ ...plan, paging: { ...paging, scroll: true } }] : [];
}
