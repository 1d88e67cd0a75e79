import { type Connection, codeOf, messageOf, PenstockError, shorten } from '@penstock/model';
import { createConnection, type ResultSetHeader, type Connection as Socket } from 'mysql2';
import { badConnection, checkAddress, networkReason } from '../database/server.ts';
import { type Settings, settingsOf } from './settings.ts';

const CANCEL_MILLISECONDS = 3000;

export const wordsOf = (error: unknown): string | undefined =>
  error instanceof Error && 'sqlMessage' in error && error.sqlMessage
    ? `${shorten(String(error.sqlMessage), 400).replace(/\.$/, '')}.`
    : undefined;

/** One connection to the server. */
export class Client {
  /** Rejects once the connection is lost. */
  readonly lost: Promise<never>;
  /** Once it aborts, no statement starts. */
  signal: AbortSignal | undefined;
  giveUp = (_reason: Error): void => {};

  constructor(
    readonly socket: Socket,
    readonly options: Settings['options'],
  ) {
    this.lost = new Promise((_, reject) => {
      this.giveUp = ({ message }) =>
        reject(new PenstockError(`The connection to MySQL at ${options.host}:${options.port} was lost: ${message}`));
    });
    this.lost.catch(() => {});
    socket.on('error', this.giveUp);
  }

  private send(sql: string): Promise<unknown> {
    this.signal?.throwIfAborted();
    const answer = new Promise((resolve, reject) => {
      this.socket.query(sql, (error, result) => {
        if (!error) resolve(result);
        else if (error.fatal) this.giveUp(error);
        else reject(error);
      });
    });
    return Promise.race([answer, this.lost]);
  }

  readonly rows = async (sql: string) => (await this.send(sql)) as unknown[][];
  readonly run = async (sql: string) => (await this.send(sql)) as ResultSetHeader;
  readonly value = async (sql: string): Promise<unknown> => (await this.rows(sql))[0]?.[0];
}

async function connect({ options, tlsOptional }: Settings): Promise<Client> {
  try {
    await checkAddress(options.host);
    const client = new Client(createConnection(options), options);
    await new Promise((resolve, reject) => client.socket.connect((error) => (error ? reject(error) : resolve(client))));
    return client;
  } catch (error) {
    if (tlsOptional && codeOf(error) === 'HANDSHAKE_NO_SSL_SUPPORT')
      return connect({ options: { ...options, ssl: undefined }, tlsOptional: false });
    const words = wordsOf(error);
    const remedy = /SSL/.test(codeOf(error) ?? '')
      ? "the connection's ssl-mode and ca"
      : 'that a MySQL server listens there';
    const reason = words
      ? `${words} Check the connection's user, password and database.`
      : (networkReason(error) ?? `${messageOf(error).replace(/\.$/, '')}. Check ${remedy}.`);
    throw badConnection(`Cannot connect to MySQL at ${options.host}:${options.port}: ${reason}`);
  }
}

/** Connects, works and disconnects. An abort stops the statement on the server, and throws the signal's reason. */
export async function withClient<Result>(
  connection: Connection,
  signal: AbortSignal | undefined,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const client = await connect(settingsOf(connection));
  client.signal = signal;
  const cancel = (): void => {
    // The connection stays for a moment, so that a load can take back its changes of columns.
    setTimeout(() => client.giveUp(new Error('It was cancelled.')), CANCEL_MILLISECONDS).unref();
    withClient(connection, undefined, (other) => other.run(`KILL QUERY ${client.socket.threadId}`)).catch(() => {});
  };
  signal?.addEventListener('abort', cancel);
  try {
    // A TIMESTAMP is sent and taken in the session's zone.
    await client.run("SET time_zone = '+00:00'");
    const result = await work(client);
    signal?.throwIfAborted();
    return result;
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener('abort', cancel);
    await Promise.race([new Promise((resolve) => client.socket.end(resolve)), client.lost]).catch(() => {});
    client.socket.destroy();
  }
}

export const pingMysql = (connection: Connection): Promise<string> =>
  withClient(connection, undefined, async ({ value, options: { host, port, user, database, ssl } }) => {
    const [number, flavour] = String(await value('SELECT version()')).split('-');
    const server = `${flavour === 'MariaDB' ? flavour : 'MySQL'} ${number} at ${host}:${port}`;
    return `Connected to ${database ? `database "${database}"` : 'no database'} as "${user}": ${server}, ${ssl ? 'with' : 'without'} TLS.`;
  });
