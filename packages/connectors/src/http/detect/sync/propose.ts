import { openClient, requireType } from '@penstock/engine/runtime';
import { Secrets } from '@penstock/http';
import {
  InvalidError,
  type JsonObject,
  type ModelDocument,
  PenstockError,
  plural,
  requireValidModel,
} from '@penstock/model';
import type { SyncProposal } from '@penstock/model/api';
import { catalog } from '../../../catalog.ts';
import { httpCollector } from '../../definition.ts';
import type { HttpCollector } from '../../settings/nodes.ts';
import { isReadOnly } from '../../settings/request.ts';
import { type Finding, sure, unsure } from '../finding.ts';
import { OutOfRequests, unlessOutOfRequests } from '../probe-client.ts';
import { withTools } from '../tools.ts';
import { type ChangeField, changeField, keyColumn, listsIn, uniqueColumns } from './columns.ts';
import { firstPageOf, rowsFrom } from './first-page.ts';
import type { ListRows, ProvedSince } from './since-check.ts';
import { SinceSearch } from './since-search.ts';

export interface ProposeOptions {
  workspace: string;
  /** A model of the one collector. */
  document: ModelDocument;
  signal?: AbortSignal | undefined;
}

const MOST_REQUESTS = 28;
/** A reply of more is a file, which each guess would fetch again. */
const MOST_GUESSED_ROWS = 5000;

/** Works out how a collector's rows can be kept in a database: their key, their lists, and how to ask for changes. */
export async function proposeSync({ workspace, document, signal }: ProposeOptions): Promise<SyncProposal> {
  const { model } = requireValidModel(document, catalog);
  const [only, other] = model.nodes;
  if (only?.type !== httpCollector.type || other) throw new InvalidError('Give a model of one HTTP collector.');
  const node = only as HttpCollector;
  if (!isReadOnly(node))
    throw new InvalidError(
      `Its ${node.method} may change something, so it was not sent. Set readOnly if it only reads.`,
    );
  if (node.window || node.incremental || node.limit !== undefined)
    throw new InvalidError('It reads only a part of its source. Remove its window, incremental or limit first.');
  const secrets = new Secrets();
  secrets.addModel(model, model.params);
  try {
    const opened = await openClient(catalog, workspace, node.connection, secrets);
    return await withTools(opened.client, { signal, mostRequests: MOST_REQUESTS }, async (tools) => {
      requireType(catalog, node.connection, opened.connection, 'http');
      const request = firstPageOf(node, model.params, opened);
      const rows = await rowsFrom(tools, node, request);
      const list: ListRows = (parameters) =>
        rowsFrom(tools, node, request, parameters).catch((error: unknown) => {
          if (error instanceof OutOfRequests || !(error instanceof PenstockError)) throw error;
          return undefined;
        });
      return { ...(await proposalFor(node, rows, list)), requests: tools.probeClient.requests };
    });
  } catch (error) {
    if (error instanceof PenstockError) error.message = secrets.redact(error.message);
    throw error;
  }
}

async function proposalFor(node: HttpCollector, rows: JsonObject[], list: ListRows) {
  if (rows.length === 0)
    throw new PenstockError('The source has no rows yet, so nothing shows its key. Try again once it has some.');
  const key = node.key ?? [keyColumn(rows) ?? []].flat();
  const field = changeField(rows);
  const paged = node.paging && 'param' in node.paging ? node.paging.param : undefined;
  const isWorthAsking = field && key.length > 0 && rows.length <= MOST_GUESSED_ROWS;
  const since = isWorthAsking ? await unlessOutOfRequests(new SinceSearch(list, rows, field, paged).run()) : undefined;
  return {
    key,
    uniqueColumns: uniqueColumns(rows),
    sampledRows: rows.length,
    lists: listsIn(rows),
    incremental: since?.incremental,
    changes: since ? provedFinding(since) : readsAll(field, Boolean(isWorthAsking)),
  };
}

function readsAll(field: ChangeField | undefined, wasTested: boolean): Finding {
  const text = 'Each run reads all rows.';
  if (!field) return unsure('incremental', text, 'No column tells when a row last changed.');
  const why = wasTested ? 'none of the usual parameters was seen to filter by it' : 'no parameter was tried';
  return unsure('incremental', text, `"${field.name}" tells when a row changed, but ${why}.`);
}

function provedFinding({ incremental, precision }: ProvedSince): Finding {
  const { field, param, timezone = '', lookback = 0 } = incremental;
  const zone = timezone.replace(/^Etc\/GMT([+-])/, (_, sign) => (sign === '-' ? 'UTC+' : 'UTC−'));
  const seen = {
    exact:
      'A row came when asked from a minute before its change, and not from a minute after, so format and time zone are right.',
    zone: `Two rows came and went with the time that was asked for, which the server reads in ${zone}.`,
    day: 'A row came when asked from two days before its change, and not from two days after. Its time zone is not known.',
  }[precision];
  const overlap = precision === 'day' ? plural(lookback / 86_400, 'day') : plural(lookback / 3600, 'hour');
  return sure(
    'incremental',
    `Later runs ask only for changes, by sending the latest "${field}" as "${param}".`,
    `${seen} Runs overlap by ${overlap}.`,
  );
}
