import { tmpdir } from 'node:os';
import { openClient } from '@penstock/engine/runtime';
import { type HttpClient, type PendingConsent, RequestFailure, Secrets } from '@penstock/http';
import { type Connection, JSON_ACCEPT, PenstockError } from '@penstock/model';
import { ConnectionStore, isPostgresUrl } from '@penstock/workspace';

interface ConnectionTest {
  ok: boolean;
  message: string;
}

/** A test wants the status alone, so it reads little and does not insist. */
const TEST_POLICY = {
  timeoutSeconds: 15,
  retries: 0,
  idempotent: true,
  maxResponseBytes: 1024 * 1024,
  spoolDir: tmpdir(),
};

async function withClient<T>(
  workspace: string,
  name: string,
  work: (client: HttpClient) => Promise<T> | T,
): Promise<T> {
  const { client } = await openClient(workspace, name, new Secrets());
  try {
    return await work(client);
  } finally {
    await client.close();
  }
}

/** Signs in and asks for the base URL, or pings the database. */
export async function testConnection(workspace: string, name: string): Promise<ConnectionTest> {
  const secrets = new Secrets();
  let client: HttpClient | undefined;
  try {
    const settings = await new ConnectionStore(workspace).get(name);
    ({ client } = await openClient(workspace, name, secrets, { [name]: settings }));
    if (!isPostgresUrl(settings.url)) return await askBaseUrl(client, settings);
    const { pingPostgres } = await import('./postgres/index.ts');
    return { ok: true, message: secrets.redact(await pingPostgres(settings)) };
  } catch (error) {
    if (error instanceof PenstockError) return { ok: false, message: secrets.redact(error.message) };
    throw error;
  } finally {
    await client?.close();
  }
}

async function askBaseUrl(client: HttpClient, { auth, headers }: Connection): Promise<ConnectionTest> {
  const accept = headers.some(({ name }) => /^accept$/i.test(name)) ? [] : [{ name: 'Accept', value: JSON_ACCEPT }];
  const request = { method: 'GET', url: client.resolveUrl(''), headers: accept };
  const signsIn = auth?.type === 'oauth2' || auth?.type === 'login';
  const start = signsIn ? 'Signed in, and the base URL' : 'The base URL';
  try {
    // Many APIs have nothing at their base URL, which says nothing against the connection.
    const { reply } = await client
      .channel(TEST_POLICY)
      .send(request, { accepts: (status) => [400, 404, 405, 406].includes(status) });
    const unproved = auth && !signsIn && reply.status >= 400;
    const caveat = unproved ? ' The server is there, but only a request to a real path can prove the credentials.' : '';
    return { ok: true, message: `${start} answered ${reply.status}.${caveat}` };
  } catch (error) {
    if (!(error instanceof RequestFailure) || error.field !== 'maxResponseBytes') throw error;
    return { ok: true, message: `${start} answered with success.` };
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
