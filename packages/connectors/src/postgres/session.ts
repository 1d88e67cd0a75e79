import { connect } from 'node:net';
import { type Connection, codeOf, messageOf, PenstockError } from '@penstock/model';
import { Client, type ClientConfig, type QueryResultRow } from 'pg';
import { checkAddress } from '../database/server.ts';
import { addressOf, connectFailure } from './errors.ts';
import { type ServerSettings, serverSettings } from './settings.ts';

const CANCEL_REQUEST = 80877102;
const CANCEL_MILLISECONDS = 500;

/** One connection to the server. Closing it rolls back whatever was not committed. */
export class Session {
  readonly client: Client;
  /** Rejects once the connection is lost. A COPY that waits for the socket to drain would not notice by itself. */
  readonly lost: Promise<never>;
  /** Aborts once the work is over. */
  readonly closed = new AbortController();
  private backend: { processID: number; secretKey: number } | undefined;

  constructor(config: ClientConfig) {
    try {
      this.client = new Client(config);
    } catch (error) {
      throw new PenstockError(`The connection's URL cannot be read: ${messageOf(error)}.`, { field: 'connection' });
    }
    this.client.connection.once('backendKeyData', (backend) => {
      this.backend = backend;
    });
    this.lost = new Promise((_, reject) => {
      this.client.on('error', (error) => {
        reject(
          new PenstockError(`The connection to PostgreSQL at ${addressOf(this.client)} was lost: ${error.message}.`),
        );
      });
    });
    this.lost.catch(() => {});
  }

  get processId(): number | undefined {
    return this.backend?.processID;
  }

  async rows<Row extends QueryResultRow>(sql: string, values: unknown[] = []): Promise<Row[]> {
    return (await this.client.query<Row>(sql, values)).rows;
  }

  /** The first column of the first row. */
  async value<Value>(sql: string, values: unknown[] = []): Promise<Value | undefined> {
    return (await this.client.query<[Value]>({ text: sql, values, rowMode: 'array' })).rows[0]?.[0];
  }

  async run(sql: string): Promise<void> {
    await this.client.query(sql);
  }

  /** Lets the transaction go on if `work` fails. */
  async attempt<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.run('SAVEPOINT attempt');
    try {
      const result = await work();
      await this.run('RELEASE attempt');
      return result;
    } catch (error) {
      await this.run('ROLLBACK TO attempt; RELEASE attempt').catch(() => {});
      throw error;
    }
  }

  /** A timestamp without an offset is UTC. The target's defaults and triggers still get the server's own zone. */
  async inUtc<Result>(work: () => Promise<Result>): Promise<Result> {
    await this.run("SET LOCAL TimeZone = 'UTC'");
    const result = await work();
    await this.run('SET LOCAL TimeZone TO DEFAULT');
    return result;
  }

  /** The server does not notice a closed socket while it works or waits, so it is told on another. */
  cancel(): void {
    if (this.backend) {
      const { host, port } = this.client;
      const words = [16, CANCEL_REQUEST, this.backend.processID, this.backend.secretKey];
      const request = Buffer.alloc(16);
      for (const [index, word] of words.entries()) request.writeInt32BE(word, index * 4);
      const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
      socket.on('error', () => {}).setTimeout(CANCEL_MILLISECONDS, () => socket.destroy());
      socket.resume().write(request);
    }
    this.client.connection.stream.destroy();
  }
}

const refusesTls = (error: unknown): boolean =>
  messageOf(error).includes('not support SSL') || codeOf(error) === '28000';

/** Heeds what a URL asks of the session itself. */
async function settle(session: Session, { serverTest, searchPath }: ServerSettings): Promise<void> {
  if (serverTest && !(await session.value<boolean>(`SELECT ${serverTest}`))) {
    throw new PenstockError(
      `PostgreSQL at ${addressOf(session.client)} is not the kind of server that the connection's target_session_attrs asks for.`,
      { field: 'connection' },
    );
  }
  // Not as a startup option, which poolers refuse. A schema of exactly that name is meant as it is spelled.
  if (searchPath !== undefined) {
    await session.rows(
      `SELECT set_config('search_path', coalesce((SELECT quote_ident(nspname) FROM pg_namespace WHERE nspname = $1::text), $1), false)
        WHERE current_schema() IS DISTINCT FROM $1`,
      [searchPath],
    );
  }
}

/** Connects, works and disconnects. An abort stops the statement on the server too, and throws the signal's reason. */
export async function withSession<Result>(
  connection: Connection,
  signal: AbortSignal | undefined,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  signal?.throwIfAborted();
  const settings = serverSettings(connection);
  const { config, tlsOptional } = settings;
  let session = new Session(config);
  const cancel = (): void => session.cancel();
  const open = async (): Promise<void> => {
    await checkAddress(session.client.host);
    signal?.throwIfAborted();
    try {
      await session.client.connect();
    } catch (error) {
      if (!tlsOptional || !refusesTls(error)) throw error;
      session.cancel();
      session = new Session({ ...config, ssl: false });
      await session.client.connect();
    }
  };
  signal?.addEventListener('abort', cancel);
  try {
    await open().catch((error) => Promise.reject(connectFailure(error, session.client)));
    await settle(session, settings);
    return await Promise.race([work(session), session.lost]);
  } catch (error) {
    throw signal?.aborted ? signal.reason : error;
  } finally {
    session.closed.abort();
    await session.client.end();
    signal?.removeEventListener('abort', cancel);
  }
}

export function pingPostgres(connection: Connection): Promise<string> {
  return withSession(connection, undefined, async (session) => {
    const { client } = session;
    const version = await session.value<string>("SELECT split_part(current_setting('server_version'), ' ', 1)");
    const tls = client.ssl ? 'with' : 'without';
    return `Connected to database "${client.database}" as "${client.user}": PostgreSQL ${version} at ${addressOf(client)}, ${tls} TLS.`;
  });
}
