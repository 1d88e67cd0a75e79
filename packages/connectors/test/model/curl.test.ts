import { InvalidError, parseTemplate, requireValidModel, stringifyJson } from '@penstock/model';
import fc from 'fast-check';
import { quote } from 'shlex';
import { describe, expect, it } from 'vitest';
import { collectorFrom, parsePaste } from '../../src/importers/curl.ts';
import { catalog } from '../../src/index.ts';

const API = 'https://api.test/x';
const headersOf = (text) => Object.fromEntries(parsePaste(text).headers.map(({ name, value }) => [name, value]));

describe('a pasted command', () => {
  it.each([
    ['a bare URL', ` ${API}?a=1&b=2\n`, { method: 'GET', url: `${API}?a=1&b=2` }],
    ['a URL without its scheme', 'localhost:3000/posts', { url: 'http://localhost:3000/posts' }],
    ['a prompt and a pipe', `me@box:~$ curl -sSL "${API}?f=a|b" | jq '.[]'`, { url: `${API}?f=a|b` }],
    ['a fence and a comment', `\`\`\`sh\n# list them\ncurl ${API}\n\`\`\``, { url: API }],
    ['the reply below it', `$ curl ${API}\n{"it's": 1}`, { url: API }],
    ['a redirection', `curl ${API} > out.json 2>&1`, { url: API }],
    ['joined short flags', `curl -sSXPUT ${API}`, { method: 'PUT' }],
    ['--url and --request', `curl --request post \\\r\n  --url ${API}`, { method: 'POST', url: API }],
    ['a space after the backslash', `curl -X POST \\ \n ${API}`, { url: API }],
    [
      'lost line breaks',
      `curl '${API}' \\   -H 'A: b' \\ -I`,
      { method: 'HEAD', headers: [{ name: 'A', value: 'b' }] },
    ],
    ['curled quotes', `curl “${API}” -H ‘A: b c’`, { headers: [{ name: 'A', value: 'b c' }] }],
    ['brackets escaped by a browser', String.raw`curl '${API}?f\[s\]=\{1,2\}'`, { url: `${API}?f[s]={1,2}` }],
    ['the same inside $-quotes', String.raw`curl $'${API}?f\[s\]=it\'s'`, { url: `${API}?f[s]=it's` }],
    ['the same for cmd', String.raw`curl ^"${API}?f^\[s^\]=1^"`, { url: `${API}?f[s]=1` }],
    ['the same without the command', String.raw`${API}?f\[s\]=1`, { url: `${API}?f[s]=1` }],
    ['bare brackets', `curl '${API}?f[s]=1&a[]=up{job="a",b="c"}'`, { url: `${API}?f[s]=1&a[]=up{job="a",b="c"}` }],
    ['-g', String.raw`curl -g '${API}?a=\[1-3]'`, { url: String.raw`${API}?a=\[1-3]` }],
    ['a range of rows', `curl ${API} -H 'Range: items=0-9'`, { headers: [{ name: 'Range', value: 'items=0-9' }] }],
    ['a range of bytes', `curl ${API} -H 'Range: bytes=0-9'`, { headers: [] }],
    ['an escaped dollar', `curl "${API}?\\$top=5"`, { url: `${API}?$top=5` }],
    [
      '-G',
      `curl -G ${API}?a=1 -d b=2 --data-urlencode 'q=x y&z'`,
      { method: 'GET', url: `${API}?a=1&b=2&q=x%20y%26z` },
    ],
    ['-u', `curl -u 'me:p@ss:1' ${API}`, { url: 'https://me:p%40ss%3A1@api.test/x' }],
    ['-u with a key alone', `curl ${API} -u sk_1:`, { url: 'https://sk_1:@api.test/x' }],
    [
      'a form',
      `curl ${API} -d a=1 -d 'b=x+y'`,
      {
        body: {
          form: [
            { name: 'a', value: '1' },
            { name: 'b', value: 'x y' },
          ],
        },
      },
    ],
    ['a form in another charset', `curl ${API} -d a=%E9`, { body: { text: 'a=%E9' } }],
    ['--json', `curl --json '{"a":1}' ${API}`, { method: 'POST', body: { json: { a: 1 } } }],
    ['ANSI-C quotes', `curl ${API} --data-raw $'{"q":"it\\'s\\u0021"}'`, { body: { json: { q: "it's!" } } }],
    ['a body on several lines', `curl ${API} -d '{\n "a": "x | y"\n}'`, { body: { json: { a: 'x | y' } } }],
    ['XML', `curl ${API} -H 'Content-Type: text/xml' -d '<a b="1"/>'`, { body: { text: '<a b="1"/>' } }],
    ['an @ in --data-raw', `curl ${API} --data-raw @me`, { body: { text: '@me' } }],
    [
      "Postman's parts",
      `curl --location ${API} --form 'a="x;y"'`,
      { body: { multipart: [{ name: 'a', value: 'x;y' }] } },
    ],
    [
      'cmd with carets',
      `curl ^"${API}?a=1^&b=%^20^" ^\r\n  -H ^"a: b^" ^\r\n  --data-raw ^"^{^\\^"q^\\^":^\\^"it's^\\^"^}^"`,
      { url: `${API}?a=1&b=%20`, headers: [{ name: 'a', value: 'b' }], body: { json: { q: "it's" } } },
    ],
    ['cmd with plain quotes', `curl.exe "${API}" ^\n --data "{\\"q\\":\\"^a\\"}"`, { body: { json: { q: '^a' } } }],
  ])('reads %s', (_, text, expected) => {
    expect(parsePaste(text)).toMatchObject(expected);
  });

  it('gathers headers from their options', () => {
    expect(headersOf(`curl ${API} -A me -e there -b a=1 -b b=2 --oauth2-bearer t -H 'Empty;' -H 'Accept:'`)).toEqual({
      'User-Agent': 'me',
      Referer: 'there',
      Cookie: 'a=1; b=2',
      Authorization: 'Bearer t',
      Empty: '',
    });
  });

  it('drops the headers of a browser and of a cached copy, and says so', () => {
    const text = `curl ${API} -H 'sec-ch-ua: x' -H 'If-None-Match: "1"' -H 'accept-encoding: zstd' -H 'origin: o' -H 'x-a: 1'`;
    expect(headersOf(text)).toEqual({ 'x-a': '1' });
    expect(parsePaste(text).notes.join()).toContain('If-None-Match');
  });

  it('keeps long numbers', () => {
    expect(stringifyJson(parsePaste(`curl ${API} -d '[12345678901234567891]'`).body)).toContain('12345678901234567891');
  });

  it.each([
    [`curl ${API} -d @rows.json`, /file "rows.json"/],
    [`curl ${API} -F 'f=@a.png'`, /file "a.png"/],
    [`curl ${API} -b jar.txt`, /file "jar.txt"/],
    [`curl ${API} -T a.csv`, /-T .* reads a file/],
    [`curl ${API} --digest -u a:b`, /--digest .* in a connection/],
    [`curl ${API} --resolve a:1:b`, /--resolve cannot/],
    [`curl ${API} -H`, /-H has no value/],
    [`curl '${API}`, /inside a quote/],
    [`curl ${API} -H A: b`, /2 arguments/],
    ['curl -s', /no URL/],
    ['curl ftp://api.test/x', /not an http/],
    ['curl $HOST/x', /placeholder/],
    ['some words', /neither/],
  ])('refuses %s', (text, message) => {
    expect(() => parsePaste(text)).toThrow(InvalidError);
    expect(() => parsePaste(text)).toThrow(message);
  });

  it('gives back any quoted text, and never as a reference', () => {
    const pieces = fc.constantFrom(
      '$in.id',
      '${a.b}',
      '$$',
      "'",
      '"',
      '\\',
      '\n',
      ' | ',
      ' ^"',
      '#',
      'é',
      ' ',
      ';',
      'x',
    );
    const property = fc.property(fc.array(pieces, { minLength: 1 }), (parts) => {
      const text = parts.join('');
      const node = collectorFrom(
        parsePaste(`curl ${API} -H 'Content-Type: text/plain' --data-raw ${quote(text)}`),
        'a',
      );
      requireValidModel({ penstock: 1, nodes: [node] }, catalog);
      expect(parseTemplate(node.body.text)).toEqual([text]);
    });
    fc.assert(property, { seed: 7, numRuns: 500 });
  });
});

it.each(['?page=[1-10]', '/{cats,dogs}'])('refuses the URL pattern %s, which is several requests', (pattern) => {
  expect(() => parsePaste(`curl '${API}${pattern}'`)).toThrow(/several requests.*-g/);
});
