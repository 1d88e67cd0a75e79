import { tmpdir } from 'node:os';
import { type HttpClient, RequestFailure } from '@penstock/http';
import { authSchemeOf } from '@penstock/http/definition';
import { type Connection, JSON_ACCEPT } from '@penstock/model';

/** A test wants the status alone, so it reads little and does not insist. */
export const TEST_POLICY = {
  timeoutSeconds: 15,
  retries: 0,
  idempotent: true,
  maxResponseBytes: 1024 * 1024,
  spoolDir: tmpdir(),
};

/** Signs in, and asks for the base URL. */
export async function askBaseUrl({ auth, headers }: Connection, client: HttpClient): Promise<string> {
  const accept = headers.some(({ name }) => /^accept$/i.test(name)) ? [] : [{ name: 'Accept', value: JSON_ACCEPT }];
  const request = { method: 'GET', url: client.resolveUrl(''), headers: accept };
  const signsIn = authSchemeOf(auth)?.signsIn;
  const start = signsIn ? 'Signed in, and the base URL' : 'The base URL';
  try {
    // Many APIs have nothing at their base URL, which says nothing against the connection.
    const { reply } = await client
      .channel(TEST_POLICY)
      .send(request, { accepts: (status) => [400, 404, 405, 406].includes(status) });
    const unproved = auth && !signsIn && reply.status >= 400;
    const caveat = unproved ? ' The server is there, but only a request to a real path can prove the credentials.' : '';
    return `${start} answered ${reply.status}.${caveat}`;
  } catch (error) {
    if (!(error instanceof RequestFailure) || error.code !== 'too-large') throw error;
    return `${start} answered with success.`;
  }
}
