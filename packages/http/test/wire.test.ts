import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';
import { DEFAULT_ACCEPT } from '@penstock/model';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { resolveLink } from '../src/index.ts';
import { failureOf, headers, inTurn, OK, open, serve, textOf } from './kit.ts';

describe('headers', () => {
  test('go in order, as spelled, repeated and in Latin-1, and the trace says what went', async () => {
    const api = await serve(() => OK);
    const own = [
      ['x-Shelf', 'b'],
      ['X-Bin', 'größe'],
      ['x-Shelf', 'a'],
      ['X-Blank', ''],
    ];
    const given = [...own, ['Host', 'other.test'], ['Expect', 'a\nb']].map(([name, value]) => ({ name, value }));
    const { trace } = await open().send(api.url, { headers: given });
    const [{ rawHeaders, headers: received }] = api.requests;
    expect(rawHeaders.slice(4, 12)).toEqual(own.flat());
    expect(received).toMatchObject({ host: `127.0.0.1:${api.port}`, accept: DEFAULT_ACCEPT, connection: 'keep-alive' });
    const traced = trace.headers.filter(({ source }) => source !== 'ignored').map(({ name }) => name.toLowerCase());
    expect(new Set(traced)).toEqual(new Set(Object.keys(received)));
  });

  test.each([
    ['HEAD', undefined],
    ['DELETE', undefined],
    ['PATCH', '0'],
  ])('%s keeps its socket and has Content-Length %s', async (method, length) => {
    const api = await serve(() => OK);
    await open().send(api.url, { method });
    expect([api.requests[0].headers.connection, api.requests[0].headers['content-length']]).toEqual([
      'keep-alive',
      length,
    ]);
  });

  test('a value that HTTP cannot carry is refused before anything is sent', async () => {
    const api = await serve(() => OK);
    await expect(open().send(api.url, { headers: headers({ 'X-Note': 'a\r\nb' }) })).rejects.toThrow(
      /X-Note.*line break/,
    );
    expect(api.requests).toEqual([]);
  });

  test("a reply's repeats are joined and its cookies left out", async () => {
    const api = await serve(() => ({
      headers: { 'X-Two': ['a', 'b'], 'Set-Cookie': 's=1', 'X-Long': 'x'.repeat(40_000) },
    }));
    const { reply } = await open().send(api.url);
    expect([reply.headers['x-two'], reply.headers['set-cookie']]).toEqual(['a, b', undefined]);
  });
});

describe('URLs', () => {
  test('the query goes byte for byte, but for spaces and non-ASCII', async () => {
    const api = await serve(() => OK);
    const { reply } = await open().send(`${api.url}/a b?q='x'&r=[1]|"{%2f}"+%zz&s=é ü#csv`);
    expect(api.requests[0].target).toBe(`/a%20b?q='x'&r=[1]|"{%2f}"+%zz&s=%C3%A9%20%C3%BC`);
    expect(reply.url).toBe(`${api.url}${api.requests[0].target}#csv`);
  });

  test('a user and password go as Basic, on next links too, and show nowhere', async () => {
    const api = await serve(() => OK);
    const home = api.url.replace('//', '//kim:s%40fe-word@');
    const { send } = open();
    const exchanges = [await send(home), await send(`${api.url}/2`, { firstUrl: home })];
    expect(api.requests.map((request) => request.headers.authorization)).toEqual(
      Array(2).fill(`Basic ${btoa('kim:s@fe-word')}`),
    );
    expect(JSON.stringify(exchanges)).not.toMatch(/fe-word|a2ltOn/);
  });

  test.each(['ftp://kim:hidden@127.0.0.1/', 'http://kim:hid/den@127.0.0.1/', '/rows'])(
    '%s is refused without its password',
    async (url) => {
      const error = await open()
        .send(url)
        .catch((thrown) => thrown);
      expect(error.message).toMatch(/not an http or https URL/);
      expect(error.message).not.toContain('hid');
    },
  );

  test('a link keeps any query', () => {
    const query = fc.stringMatching(/^[!-"$-~]{0,30}$/);
    const holds = fc.property(
      query,
      (text) => resolveLink(`../b?${text}`, 'http://h.test/x/y/z?old') === `http://h.test/x/b?${text}`,
    );
    fc.assert(holds, { seed: 7 });
    expect(resolveLink('#end', "http://h.test/?a='1'")).toBe("http://h.test/?a='1'#end");
  });
});

describe('bodies of replies', () => {
  const text = 'n,m\n1,2\n'.repeat(5000);
  const codings = [
    ['gzip', zlib.gzipSync],
    ['deflate', zlib.deflateSync],
    ['deflate', zlib.deflateRawSync],
    ['br', zlib.brotliCompressSync],
    ['deflate, GZIP', (plain) => zlib.gzipSync(zlib.deflateSync(plain))],
  ];

  test.each(codings)('%s is undone, and is a fault that may pass when cut', async (coding, pack) => {
    const packed = pack(text);
    const answer = (body) => ({ headers: { 'content-encoding': coding }, body });
    const api = await serve(inTurn(answer(packed), answer(packed.subarray(0, -3)), answer('')));
    const { send } = open();
    expect(textOf(await send(api.url))).toBe(text);
    expect(await failureOf(send(api.url))).toMatchObject({
      retryable: true,
      message: expect.stringContaining('cut off'),
    });
    expect(textOf(await send(api.url))).toBe('');
  });

  test.each([
    ['identity', (plain) => plain],
    ['gzip', (plain) => zlib.gzipSync(plain, { level: 1 })],
  ])('a large one in %s ends as one file in the spool folder', async (coding, pack) => {
    const large = randomBytes(9 * 2 ** 20);
    const api = await serve(() => ({ headers: { 'content-encoding': coding }, body: pack(large) }));
    const { send, spoolDir } = open();
    const { reply } = await send(api.url);
    expect(readFileSync(reply.bytes.path).equals(large)).toBe(true);
    expect(readdirSync(spoolDir)).toHaveLength(1);
  });

  test('maxResponseBytes is exact, counts unpacked, and leaves no file', async () => {
    const limit = 9 * 2 ** 20;
    const api = await serve(({ query }) => {
      const body = Buffer.alloc(limit + Number(query.over));
      return query.packed ? { headers: { 'content-encoding': 'gzip' }, body: zlib.gzipSync(body) } : { body };
    });
    const { send, spoolDir } = open({ maxResponseBytes: limit, retries: 3 });
    for (const query of ['over=1', 'over=1&packed=1']) {
      expect((await failureOf(send(`${api.url}?${query}`))).message).toContain('maxResponseBytes');
    }
    expect([readdirSync(spoolDir), api.requests.length]).toEqual([[], 2]);
    expect((await send(`${api.url}?over=0&packed=1`)).reply.bytes.size).toBe(limit);
  });

  test('a reset does not pass for the end of a reply without a length', async () => {
    const api = await serve(({ response: { socket } }) => {
      socket.write('HTTP/1.0 200 OK\r\n\r\nn\n1\n');
      setTimeout(() => socket.resetAndDestroy(), 100);
    });
    expect((await failureOf(open().send(api.url))).retryable).toBe(true);
  });

  test('a 204 that states a length is a success', async () => {
    const api = await serve(
      ({ response }) => void response.socket.write('HTTP/1.1 204 Done\r\nContent-Length: 4\r\n\r\n'),
    );
    expect((await open({ idempotent: false }).post(api.url)).reply.status).toBe(204);
  });

  test('a large request body arrives whole', async () => {
    const api = await serve(() => OK);
    const bytes = randomBytes(3 * 2 ** 20 + 1);
    await open().post(api.url, { body: { bytes, contentType: 'application/octet-stream' } });
    expect(api.requests[0].headers['content-length']).toBe(String(bytes.length));
    expect(api.requests[0].bytes.equals(bytes)).toBe(true);
  });
});

describe('time', () => {
  test('the time-out is for silence, not for the whole reply', async () => {
    const api = await serve(async ({ response }) => {
      for (let piece = 0; piece < 25; piece++) await sleep(100, response.write('.'));
      response.end();
    });
    expect(textOf(await open({ timeoutSeconds: 2 }).send(api.url))).toHaveLength(25);
  });

  test.each([
    ['before', () => undefined],
    ['during', ({ response }) => void response.write('x')],
  ])('silence %s a reply names the setting', async (_, handler) => {
    const api = await serve(handler);
    expect(await failureOf(open({ timeoutSeconds: 0.2 }).send(api.url))).toMatchObject({
      field: 'timeoutSeconds',
      retryable: true,
    });
  });

  test('an abort throws its reason from every request, with no warning about listeners', async () => {
    const controller = new AbortController();
    const warnings = [];
    const note = (warning) => warnings.push(warning);
    process.on('warning', note);
    const api = await serve(({ number }) => void (number === 40 && controller.abort('stop')));
    const { send } = open();
    const results = await Promise.allSettled(
      Array.from({ length: 40 }, () => send(api.url, {}, { signal: controller.signal })),
    );
    process.off('warning', note);
    expect(results.map(({ reason }) => reason)).toEqual(Array(40).fill('stop'));
    expect(warnings).toEqual([]);
  });
});

describe('sockets', () => {
  test('one serves request after request', async () => {
    const ports = new Set();
    const api = await serve(({ response }) => ports.add(response.socket.remotePort) && OK);
    const { send } = open();
    for (let count = 0; count < 5; count++) await send(api.url);
    expect(ports.size).toBe(1);
  });

  test('a server that hangs up after each reply, unannounced, puts no POST in doubt', async () => {
    const api = await serve(({ response }) => {
      const { socket } = response;
      response.end('ok', () => setTimeout(() => socket.destroy(), 1));
    });
    const { post } = open({ idempotent: false });
    for (let count = 0; count < 30; count++) await post(api.url);
    expect(api.requests).toHaveLength(30);
  });

  test('a POST does not take a socket that has lain idle', async () => {
    const ports = new Set();
    const api = await serve(({ response }) => ports.add(response.socket.remotePort) && OK);
    const { post } = open({ idempotent: false });
    await post(api.url);
    await sleep(1000);
    await post(api.url);
    expect(ports.size).toBe(2);
  });
});
