import { openClient } from '@penstock/engine/runtime';
import { type HttpClient, type PendingConsent, Secrets } from '@penstock/http';
import { type Connection, PenstockError } from '@penstock/model';
import { ConnectionStore } from '@penstock/workspace';
import { catalog } from './catalog.ts';

/** Says what it found, or throws a PenstockError that says what is wrong. */
type ConnectionTest = (connection: Connection, client: HttpClient) => Promise<string>;

/** For each type of connection in the catalog, how to load its test. */
export const CONNECTION_TESTS: Record<string, () => Promise<ConnectionTest>> = {
  http: async () => (await import('./http/connection-test.ts')).askBaseUrl,
  postgres: async () => (await import('./postgres/session.ts')).pingPostgres,
  mysql: async () => (await import('./mysql/client.ts')).pingMysql,
  s3: async () => (await import('./s3/connection-test.ts')).listPrefix,
};

async function withClient<T>(
  workspace: string,
  name: string,
  work: (client: HttpClient) => Promise<T> | T,
): Promise<T> {
  const { client } = await openClient(catalog, workspace, name, new Secrets());
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

export async function testConnection(workspace: string, name: string): Promise<{ ok: boolean; message: string }> {
  const secrets = new Secrets();
  let client: HttpClient | undefined;
  try {
    const settings = await new ConnectionStore(workspace, catalog).get(name);
    ({ client } = await openClient(catalog, workspace, name, secrets, { [name]: settings }));
    const { type } = catalog.connectionOf(settings);
    const test = await CONNECTION_TESTS[type]?.();
    if (!test) throw new Error(`The connection type "${type}" has no test.`);
    return { ok: true, message: secrets.redact(await test(settings, client)) };
  } catch (error) {
    if (error instanceof PenstockError) return { ok: false, message: secrets.redact(error.message) };
    throw error;
  } finally {
    await client?.close();
  }
}

/** Gives the consent page's URL, and what to keep, by its `state`, until the browser returns to `redirectUri`. */
export const startConsent = (
  workspace: string,
  name: string,
  redirectUri: string,
): Promise<{ url: string; pending: PendingConsent }> =>
  withClient(workspace, name, (client) => client.startConsent(redirectUri));

export const finishConsent = (workspace: string, name: string, pending: PendingConsent, code: string): Promise<void> =>
  withClient(workspace, name, (client) => client.finishConsent(pending, code));
