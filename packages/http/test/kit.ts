import { scratchFolder, startServer } from '@penstock/testkit';
import { expect, onTestFinished } from 'vitest';
import { httpConnection } from '../src/definition.ts';
import { HttpClient, RequestFailure, Secrets, stateInMemory } from '../src/index.ts';

export async function serve(handler, create = undefined) {
  const server = await startServer(handler, create);
  onTestFinished(server.close);
  return server;
}

/** Gives the answers in turn, and the last one from then on. */
export const inTurn =
  (...answers) =>
  (request) => {
    const answer = answers[Math.min(request.number, answers.length) - 1];
    return typeof answer === 'function' ? answer(request) : answer;
  };

export const OK = { body: 'ok' };
export const hangUp = (request) => void request.response.destroy();
export const headers = (object) => Object.entries(object).map(([name, value]) => ({ name, value }));
export const textBody = (text) => ({ bytes: Buffer.from(text), contentType: 'text/plain' });
export const textOf = ({ reply }) => Buffer.from(reply.bytes.buffer).toString();
export const formOf = (request) => Object.fromEntries(new URLSearchParams(request.text));

/** A client and one channel of it. `send` takes a URL, or a path under the connection. */
export function open({ connection, state = stateInMemory(), ...policy } = {}) {
  const secrets = new Secrets();
  const scratch = scratchFolder();
  const client = new HttpClient({
    secrets,
    connection: connection && { name: 'crm', settings: httpConnection.schema.parse(connection), state },
  });
  onTestFinished(async () => {
    await client.close();
    scratch.remove();
  });
  const spoolDir = scratch.dir;
  const channel = client.channel({
    timeoutSeconds: 20,
    retries: 0,
    idempotent: true,
    maxResponseBytes: 2 ** 30,
    spoolDir,
    ...policy,
  });
  const send = async (url, request = {}, options = {}) =>
    channel.send({ method: 'GET', url: client.resolveUrl(url), headers: [], ...request }, options);
  const post = (url, request = {}, options = {}) =>
    send(url, { method: 'POST', body: textBody('row'), ...request }, options);
  return { client, channel, secrets, spoolDir, send, post };
}

export async function failureOf(promise) {
  const error = await promise.then(
    () => undefined,
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(RequestFailure);
  return error;
}
