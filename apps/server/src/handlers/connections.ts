import { catalog } from '@penstock/connectors';
import { finishConsent, listTables, startConsent, testConnection } from '@penstock/connectors/node';
import { connectionVariable, shorten } from '@penstock/model';
import { CONSENT_CALLBACK_PATH, type ConnectionEntry } from '@penstock/model/api';
import { ConnectionStore } from '@penstock/workspace';
import type { RequestHandler } from 'express';
import type { Context } from '../context.ts';
import { Refusal } from '../failure.ts';
import type { Handlers } from '../http/router.ts';
import { SAMPLE_CONNECTION } from '../sample/index.ts';

const CONSENT_MINUTES = 15;

type Pending = Awaited<ReturnType<typeof startConsent>>['pending'];

export function connectionHandlers({ workspace, filesDir, providesSample, access }: Context) {
  const store = new ConnectionStore(workspace, catalog);
  const consents = new Map<string, { name: string; pending: Pending }>();

  async function listConnections(): Promise<ConnectionEntry[]> {
    const entries = (await store.list()).map(
      async ({ name, source, problem }): Promise<ConnectionEntry> => ({
        name,
        source: providesSample && name === SAMPLE_CONNECTION ? 'built-in' : source,
        settings: problem ? undefined : await store.masked(name),
        problem,
      }),
    );
    return Promise.all(entries);
  }

  const find = async (name: string): Promise<ConnectionEntry | undefined> =>
    (await listConnections()).find((entry) => connectionVariable(entry.name) === connectionVariable(name));

  /** What the environment gives wins over what is saved, so a change here would be without effect. */
  async function refuseIfFixed(name: string): Promise<void> {
    const source = (await find(name))?.source;
    if (source === 'built-in')
      throw new Refusal('conflict', `"${name}" is the sample API's connection. Choose another name.`);
    if (source === 'environment') {
      throw new Refusal(
        'conflict',
        `"${name}" is set by ${connectionVariable(name)}. Change it there, or choose another name.`,
      );
    }
  }

  const missing = (name: string): Refusal => new Refusal('not-found', `There is no saved connection "${name}".`);

  // It comes from another site, without the cookie; the state, which is good once, stands in for the token.
  const consentCallback: RequestHandler = async ({ query }, response) => {
    const consent = consents.get(String(query.state));
    consents.delete(String(query.state));
    if (!consent)
      throw new Refusal('invalid', 'This consent has expired or was used. Start it again on the Connections page.');
    if (typeof query.code !== 'string') {
      throw new Refusal(
        'failed',
        `Access was not granted: ${shorten(String(query.error_description ?? query.error ?? 'no code came'))}`,
      );
    }
    await finishConsent(workspace, consent.name, consent.pending, query.code);
    response.type('text').send(`Access is granted, and "${consent.name}" is ready. You can close this window.`);
  };

  const handlers = {
    listConnections,
    testConnection: ({ params }) => testConnection(workspace, params.connection),
    listTables: ({ body }) => listTables({ workspace, filesDir }, body),

    async saveConnection({ params, body }) {
      await refuseIfFixed(params.connection);
      await store.save(params.connection, body.settings);
      return { name: params.connection, source: 'saved', settings: await store.masked(params.connection) };
    },

    async deleteConnection({ params }) {
      if (await store.remove(params.connection)) return;
      await refuseIfFixed(params.connection);
      throw missing(params.connection);
    },

    async startConsent({ params, request }) {
      const redirectUri = access.originOf(request) + CONSENT_CALLBACK_PATH;
      const { url, pending } = await startConsent(workspace, params.connection, redirectUri);
      consents.set(pending.state, { name: params.connection, pending });
      setTimeout(() => consents.delete(pending.state), CONSENT_MINUTES * 60_000).unref();
      return { url, redirectUri };
    },
  } satisfies Partial<Handlers>;
  return { ...handlers, consentCallback };
}
