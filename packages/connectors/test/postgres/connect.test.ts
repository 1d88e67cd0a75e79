import { execFileSync } from 'node:child_process';
import { findPostgres, findProgram, startPostgres, startServer, type TestPostgres } from '@penstock/testkit';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgresConnection } from '../../src/postgres/connection.ts';
import { pingPostgres } from '../../src/postgres/session.ts';

const openssl = findProgram(['openssl'], 'They need OpenSSL: apt-get install openssl.').path;
const ping = (url, more = {}) => pingPostgres(postgresConnection.schema.parse({ url, ...more }));

function selfSigned(name) {
  const options = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout - -days 2 -subj /CN=${name}`;
  const pem = execFileSync(openssl, options.split(' '), { encoding: 'utf8', stdio: 'pipe' });
  const [key, cert] = pem.split(/(?=-----BEGIN)/);
  return { key, cert };
}

describe.skipIf(!findPostgres().path || !openssl)('connecting to PostgreSQL', () => {
  const password = 'p/#?@ 100%';
  const as = (user, query = '', host = '127.0.0.1') => `postgresql://${user}@${host}:${db.port}/postgres${query}`;
  let db: TestPostgres;
  let server: { key: string; cert: string };
  let client: { key: string; cert: string };
  beforeAll(async () => {
    server = selfSigned('localhost');
    client = selfSigned('badge');
    const rules = [
      'hostssl all badge all cert',
      'host all ann all scram-sha-256',
      'hostssl all bare all reject',
      'host all all all trust',
    ];
    db = await startPostgres({
      settings: { ssl: 'on', ssl_ca_file: 'clients.crt' },
      files: {
        'server.crt': server.cert,
        'server.key': server.key,
        'clients.crt': client.cert,
        'pg_hba.conf': rules.join('\n'),
      },
    });
    db.query(`CREATE ROLE badge LOGIN; CREATE ROLE bare LOGIN; CREATE ROLE ann LOGIN PASSWORD '${password}'`);
  });
  afterAll(() => db?.stop());

  test('takes a password from the URL or from basic auth', async () => {
    expect(await ping(as(`ann:${encodeURIComponent(password)}`))).toMatch(/"postgres" as "ann": PostgreSQL \d+/);
    expect(await ping(as('other'), { auth: { type: 'basic', username: 'ann', password } })).toContain('"ann"');
  });

  test.each([
    ['ann:hunter2', /password authentication failed for user "ann"/],
    ['ann', /"ann" needs a password/],
    ['ann:12/hunter2', /%2F/],
    ['ann:12?hunter2', /%3F/],
    ['ann:hunter2#1', /%23/],
  ])('as %s fails in words, without the password', async (user, expected) => {
    const { message, field } = await ping(as(user)).catch((error) => error);
    expect(message).toMatch(expected);
    expect(message).not.toContain('hunter2');
    expect(field).toBe('connection');
  });

  test('follows sslmode', async () => {
    expect(await ping(as('test'))).toContain('with TLS');
    expect(await ping(as('bare'))).toContain('without TLS');
    expect(await ping(as('test', '?sslmode=disable'))).toContain('without TLS');
    expect(await ping(as('test', '?sslmode=require'))).toContain('with TLS');
    await expect(ping(as('bare', '?sslmode=require'))).rejects.toThrow(/rejects/);
    await expect(ping(as('test', '?sslmode=verify-full'))).rejects.toThrow(/not trusted.* ca\./);
    await expect(ping(as('test', '?sslmode=sometimes'))).rejects.toThrow(/"sometimes".*"verify-full"/);
  });

  test("checks the server against the connection's ca, and shows its certificate", async () => {
    const ca = server.cert;
    expect(await ping(as('test', '', 'localhost'), { ca })).toContain('with TLS');
    expect(await ping(as('test', '?sslmode=verify-ca'), { ca })).toContain('with TLS');
    await expect(ping(as('test'), { ca })).rejects.toThrow(/not trusted/);
    await expect(ping(as('test', '?sslmode=require'), { ca: client.cert })).rejects.toThrow(/not trusted/);
    expect(await ping(as('badge'), client)).toContain('"badge"');
    await expect(ping(as('badge'), { ...client, key: 'not a key' })).rejects.toThrow(/ca, cert and key/);
  });

  test('says when something else, or nothing, listens there', async () => {
    const other = await startServer(() => ({}));
    const url = `postgres://test@127.0.0.1:${other.port}/postgres`;
    await expect(ping(url)).rejects.toThrow(/a PostgreSQL server listens/);
    await other.close();
    await expect(ping(url)).rejects.toThrow(new RegExp(`127.0.0.1:${other.port}.*refused`));
    await expect(ping(other.url)).rejects.toThrow(/postgres:\/\//);
  });
});
