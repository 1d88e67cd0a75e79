import { isJsonObject, plural, quoteList } from '@penstock/model';
import { describe, evidenceOf } from '../../evidence/evidence.ts';
import { isUsualPageSize } from '../../evidence/page-sizes.ts';
import type { PagingDocument } from '../../settings/paging.ts';
import { type Finding, sentence, sure, unsure } from '../finding.ts';
import { settableIn } from '../parameters.ts';
import { isList } from '../place.ts';
import { unlessOutOfRequests } from '../probe-client.ts';
import { type Probe, pastedSize } from './plan.ts';
import { rangeSize } from './ranges.ts';
import { withLargerPage } from './sizes.ts';
import type { FoundPaging } from './verdict.ts';
import { verify } from './verify.ts';

type Unpaged = Pick<FoundPaging, 'settings' | 'findings' | 'request'>;

const STOPS =
  "There may be more rows than this page, and no way to the next page was found. A run will not pass this page off as the whole: set paging from the API's documentation.";

/** What to say, and which guard to set, where no paging was found. */
export async function withoutPaging(given: Probe, isFile: boolean): Promise<Unpaged> {
  const { request, first, source, signs } = given;
  if (source.place?.kind === 'record' || source.place?.kind === 'unknown')
    return { request, settings: {}, findings: [] };
  const whole = whyWhole(given, isFile);
  if (whole && !signs.saysMore) return { request, settings: {}, findings: [whole] };

  const mayAsk = given.mayRepeat && !isFile && first.rows.length > 0 && signs.saysMore !== false;
  const probe = (mayAsk && (await unlessOutOfRequests(withLargerPage(given)))) || given;
  const { length } = probe.first.rows;
  const size = pastedSize(probe);
  const asked = rangeSize(probe.request) ?? Number(size?.value);
  const paging: PagingDocument = { type: 'link', guard: true, ...(asked >= length && { pageSize: asked }) };
  const { end } = await verify(probe, { paging }, 1);
  const raised = sure(
    'url',
    `"${size?.param}" is set to ${size?.value}.`,
    `It gave ${plural(length, 'row')} in place of ${first.rows.length}.`,
  );
  const evidence = `${whatItSays(probe)} ${whatWasTried(given)}`;
  const finding =
    end === 'clean'
      ? sure(
          'paging',
          'No paging was found. A run stops if a reply shows more rows, or looks like a full page.',
          evidence,
        )
      : unsure('paging', STOPS, evidence);
  return { request: probe.request, settings: { paging }, findings: probe === given ? [finding] : [raised, finding] };
}

/** Where a round number of rows would be chance, so that a guard could only raise a false alarm. */
function whyWhole({ first, source, signs }: Probe, isFile: boolean): Finding | undefined {
  const { length } = first.rows;
  const found = (evidence: string): Finding => sure('paging', 'Only a Link header is followed.', evidence);
  if (isFile) return found(`The reply is a file of ${plural(length, 'row')}, so no parameters were tried.`);
  if (
    !isList(source.place) ||
    source.place?.settings?.layout === 'columns' ||
    signs.facts.some(({ key }) => key === 'resultType')
  )
    return found('Such a reply is the whole answer to a query, and shows no sign of more.');
  const pagesOnRequest = source.tried.some(({ sample }) => {
    if (!Array.isArray(first.document) || !isJsonObject(sample.document)) return false;
    const { total, wrapped = [] } = evidenceOf(sample);
    return total?.count === length && (wrapped.length < length || !isUsualPageSize(length));
  });
  if (pagesOnRequest)
    return found(`The server pages only when asked to, and then states the ${plural(length, 'row')} that came.`);
  return undefined;
}

function whatItSays({ first, signs }: Probe): string {
  const { more, partial, next, last, total, pageCount } = signs.evidence;
  const rows = `${plural(first.rows.length, 'row')} came`;
  const statement = more[0] ?? partial[0] ?? last ?? total ?? pageCount ?? next[0];
  if (statement) return sentence(`${rows}, and ${describe(statement)}`);
  return sentence(
    `${rows}${isUsualPageSize(first.rows.length) ? ', a usual size for a page' : ''}, with no sign of more`,
  );
}

function whatWasTried({ request, source, mayRepeat }: Probe): string {
  if (!mayRepeat) return `No parameters were tried, since this ${request.method} may change things.`;
  const pasted = new Map(settableIn(request).map(({ param, value }) => [param, String(value)]));
  const changed = source.tried.flatMap((tried) =>
    settableIn(tried.request).filter(({ param, value }) => pasted.get(param) !== String(value)),
  );
  const names = [...new Set(changed.map(({ param }) => param))];
  if (names.length === 0) return 'No parameters were tried.';
  const trouble = source.tools.probeClient.metTrouble ? ' Some of these requests failed.' : '';
  return `No next page came of ${quoteList(names, 6)}.${trouble}`;
}
