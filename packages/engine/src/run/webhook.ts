import { encodeBody, Secrets } from '@penstock/http';
import { type Catalog, type Json, parseJson, type RunReport, requireValidModel, stringifyJson } from '@penstock/model';
import { openVault, RunStore, readSnapshot } from '@penstock/workspace';
import { openClient, requireType } from '../connections.ts';
import type { RunContext } from './context.ts';

const POLICY = { timeoutSeconds: 10, retries: 2, idempotent: true, maxResponseBytes: 1024 * 1024 };

/** Posts the report of a run that went wrong. `text` is what Slack and its kin show. */
export async function callFailureWebhook(
  run: Pick<RunContext, 'model' | 'open' | 'folder'>,
  report: RunReport,
): Promise<void> {
  const { onFailure } = run.model;
  if (!onFailure) return;
  const { client, connection } = await run.open(onFailure.connection);
  requireType(run.model.catalog, onFailure.connection, connection, 'http');
  const failed = report.nodes.find(({ error }) => error);
  const cause = failed
    ? `${failed.id}: ${failed.error?.message}`
    : (report.error ?? 'a table is incomplete, a check left rows out, or rows failed or are in doubt.');
  const where = report.environment === undefined ? '' : ` in ${report.environment}`;
  // Chat services read <…> as a link or a mention, and a server's words must stay words.
  const text =
    `Penstock: "${report.modelName}"${where} ${report.status === 'failed' ? 'failed' : 'ended with gaps'}. ${cause}`
      .replaceAll('<', '‹')
      .replaceAll('>', '›');
  const json: Json = { event: `run.${report.status}`, text, run: parseJson(stringifyJson(report)) };
  const request = {
    method: 'POST',
    url: client.resolveUrl(onFailure.url),
    headers: [],
    body: await encodeBody({ json }, []),
  };
  await client.channel({ ...POLICY, spoolDir: run.folder }).send(request);
}

/** The same for a run whose own process has died. There is nobody to tell if this fails too. */
export async function callWebhookOfDeadRun(catalog: Catalog, workspace: string, report: RunReport): Promise<void> {
  if (report.mode !== 'run') return;
  const folder = new RunStore(workspace).folder(report.id);
  try {
    const { document, connections } = await readSnapshot(folder, await openVault());
    if (!document.onFailure) return;
    const { model } = requireValidModel(document, catalog);
    const opened = await openClient(catalog, workspace, model.onFailure?.connection, new Secrets(), connections);
    const failed: RunReport = { ...report, status: 'failed', error: report.error ?? 'Its process died.' };
    await callFailureWebhook({ model, folder, open: async () => opened }, failed).finally(() => opened.client.close());
  } catch {
    // The run shows as failed or interrupted all the same.
  }
}
