import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { changedSources } from '@penstock/connectors/node';
import { quoteList, shorten, stringifyJson } from '@penstock/model';
import { DOWNLOAD_HEADERS, type ReplyText } from '@penstock/model/api';
import { decodeStart, openTable, profileColumn, type Table } from '@penstock/tables';
import { draftPathFor, nodeFolder, openVault, readSnapshot, stepTableFolder } from '@penstock/workspace';
import type { Context } from '../context.ts';
import { Refusal } from '../failure.ts';
import { sendDownload } from '../http/download.ts';
import type { Handlers } from '../http/router.ts';

const LONGEST_REPLY = 2 * 1024 * 1024;
/** Proxies refuse a reply with long headers. */
const WARNINGS = { most: 3, length: 250 };

async function replyText(
  { bytes, size, contentType }: { bytes: Uint8Array; size: number; contentType?: string },
  encoding: string | undefined,
): Promise<ReplyText> {
  const text = await decodeStart(bytes, contentType, encoding);
  const binary = text.includes('\0');
  return { text: binary ? '' : text, contentType, size, cut: bytes.length < size, binary };
}

export function resultHandlers({ workspace, filesDir, runs, pool, rowPool }: Context) {
  async function nodeOf(params: { run: string; node: string }) {
    const { nodes } = await runs.read(params.run);
    const node = nodes.find(({ id }) => id === params.node);
    if (node) return node;
    throw new Refusal(
      'not-found',
      `The run has no node "${params.node}". It has ${quoteList(nodes.map(({ id }) => id))}.`,
    );
  }

  async function tableOf(params: { run: string; node: string }, step?: number, faults?: boolean): Promise<Table> {
    const { id, status } = await nodeOf(params);
    if (step !== undefined) {
      const folder = nodeFolder(runs.store.folder(params.run), id);
      const kept = await openTable(stepTableFolder(folder, step, faults ? 'faults' : 'rows'));
      if (!kept) throw new Refusal('not-found', `This run has not kept those rows of step ${step + 1} of "${id}".`);
      return kept;
    }
    const table = await openTable(runs.store.tableDir(params.run, id));
    if (!table) throw new Refusal('not-found', `Node "${id}" has no rows in this run: its status is ${status}.`);
    return table;
  }

  return {
    listChanges: ({ body }) => changedSources(workspace, filesDir, body.sources),

    async getRows({ params, query: { step, faults, ...window }, signal }) {
      const { dir: tableDir } = await tableOf(params, step, faults);
      return rowPool.perform('rows', { tableDir, window }, signal);
    },

    profileColumn: async ({ params, query: { column, top, step, faults } }) =>
      profileColumn(await tableOf(params, step, faults), column, top),

    async downloadRows({ params, query: { format, escapeFormulas, ...view }, response, signal }) {
      const { dir: tableDir } = await tableOf(params);
      // Inside the run's folder, so that pruning clears what a killed server leaves behind.
      const scratchDir = draftPathFor(path.join(runs.store.folder(params.run), 'download'));
      const file = path.join(scratchDir, `rows.${format}`);
      await mkdir(scratchDir);
      try {
        const { escaped, warnings } = await pool.perform(
          'download',
          { tableDir, file, format, view, escapeFormulas },
          signal,
        );
        response.set(DOWNLOAD_HEADERS.escaped, String(escaped));
        const told = warnings.slice(0, WARNINGS.most).map((warning) => shorten(warning, WARNINGS.length));
        if (told.length > 0) response.set(DOWNLOAD_HEADERS.warnings, encodeURIComponent(stringifyJson(told)));
        await sendDownload(response, file, `${params.node}.${format}`);
      } finally {
        await rm(scratchDir, { recursive: true, force: true });
      }
    },

    async listRequests({ params, query: { row, ...window } }) {
      const { id } = await nodeOf(params);
      return runs.store.requests(params.run, id, row === undefined ? window : { row });
    },

    async getReply({ params }) {
      const { id } = await nodeOf(params);
      const isNumber = /^[1-9]\d*$/.test(params.request);
      const reply = isNumber && (await runs.store.reply(params.run, id, Number(params.request), LONGEST_REPLY));
      if (!reply) throw new Refusal('not-found', `No reply to request ${params.request} of "${id}" was kept.`);
      const { document } = await readSnapshot(runs.store.folder(params.run), await openVault());
      const encoding = document.nodes.find((node) => node.id === id)?.encoding;
      return replyText(reply, typeof encoding === 'string' ? encoding : undefined);
    },
  } satisfies Partial<Handlers>;
}
