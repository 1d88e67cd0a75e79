import {
  isCredential,
  knownParams,
  leaveOut,
  MASK,
  maskText,
  maskUrl,
  secretParams,
  typedCredentials,
  validateModel,
  withoutCredentials,
} from '@penstock/model';
import { expect, test } from 'vitest';
import { catalog } from '../../src/index.ts';

const JWT = 'eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJraW0ifQ.c2lnbmVk';
const RANDOM = 'f3Zq81LmA0x7Tn2V';

test.each([
  ...['key', 'token', 'api_key', 'apiKey', 'X-API-KEY', 'access_token', 'password', 'pass', 'pwd', 'X-Auth'].map(
    (name) => [name, 'opensesame'],
  ),
  ...['Authorization', 'Cookie', 'user[password]', 'client_secret', 'PRIVATE-TOKEN', 'db_pass'].map((name) => [
    name,
    'a',
  ]),
  ['partner_key', RANDOM],
  ['tokens', RANDOM],
  ['apiKeys', RANDOM],
  ['partner_key', 'qwhdkslpzmxacbvt'],
  ['partnerkey', '0123456789abcdef0123456789abcdef'],
  ['X-Shop-Token', 't-6H6H6H'],
  ['X-Session', '550e8400-e29b-41d4-a716-446655440000'],
  ['X-Shop-Token', '$login.token'],
  ['X-Context', JWT],
  ['X-Upstream', 'Bearer abc123'],
  ['X-Upstream', 'Bearer $login.value'],
  ['X-Upstream', `Basic ${btoa('kim:a long password')}`],
  ['X-Shop', '$secrets.shop'],
])('%s: %s is a credential', (name, value) => expect(isCredential(name, value)).toBe(true));

test.each([
  ['Idempotency-Key', 'order-$in.id'],
  ['Idempotency-Key', '550e8400-e29b-41d4-a716-446655440000'],
  ['category_key', 'shoes'],
  ['category_key', 'Running shoes, Straße & co'],
  ['product_key', 'A1'],
  ['product_key', '$in.key'],
  ['issueKey', 'OPS-1234'],
  ['date_key', '20240131'],
  ['group_key', 'createdAt'],
  ['pageToken', RANDOM],
  ['max_tokens', '4096'],
  ['token_type', 'refresh_token'],
  ['keyword', RANDOM],
  ['keys', RANDOM],
  ['author', RANDOM],
  ['passenger', RANDOM],
  ['session', '2024-spring'],
  ['include_password', 'false'],
  ['has_secret', '1'],
  ['product_key', 'AB12CD'],
  ['auth_type', 'OAuth2'],
  ['s3_key', 'exports/2024/01/orders-000123.csv'],
  ['plan', 'Basic plan'],
  ['kind', 'Bearer bonds'],
])('%s: %s is a setting', (name, value) => expect(isCredential(name, value)).toBe(false));

test('a parameter is judged by its value', () => {
  expect(isCredential('partner_key', '$params.p', knownParams({ p: RANDOM }))).toBe(true);
  expect(isCredential('partner_key', '$params.p', knownParams({ p: 'north' }))).toBe(false);
});

const requests = (secret, setting) => [
  { url: `https://kim:${secret}@a.test/?api_key=${secret}&category_key=${setting}#csv` },
  { url: `https://hooks.slack.com/services/T1/${setting}/${secret}` },
  {
    query: [
      { name: 'partner_key', value: secret },
      { name: 'product_key', value: setting },
    ],
  },
  {
    headers: [
      { name: 'X-Up', value: `Bearer ${secret}` },
      { name: 'Idempotency-Key', value: `${setting}-$in.id` },
    ],
  },
  { headers: [{ name: 'Referer', value: `https://a.test/${setting}?token=${secret}` }] },
  {
    body: {
      form: [
        { name: 'pwd', value: secret },
        { name: 'user', value: setting },
      ],
    },
  },
  { body: { multipart: [{ name: 'json', value: `{"password":"${secret}","user":"${setting}"}` }] } },
  { body: { json: { a: [{ login: { password: secret } }], filters: [{ key: setting, value: 'red' }] } } },
  { body: { json: { auth: { hash: secret, user: setting } } } },
  { body: { json: { key: secret, project: { key: setting } } } },
  { body: { json: { jql: `key=${setting}`, fields: [{ name: 'password', value: secret }] } } },
  { body: { json: { query: `mutation { login(user: "${setting}", password: "${secret}") { token } }` } } },
  { body: { text: `<a><w:Password Type="text">${secret}</w:Password><User>${setting}</User></a>` } },
  { body: { text: `<a user="${setting}" apiKey="${secret}"><pwd><![CDATA[${secret}]]></pwd></a>` } },
  { body: { text: `user=${setting}&pass=${secret}` } },
  { body: { text: `user: ${setting}\npassword: ${secret}\n` } },
];

test.each(requests(RANDOM, 'A1').map((request, index) => [JSON.stringify(request), index]))(
  'without credentials, %s changes with its setting alone',
  (_, index) => {
    const of = (secret, setting) => JSON.stringify(withoutCredentials(requests(secret, setting)[index]));
    expect(of(RANDOM, 'A1')).not.toContain(RANDOM);
    expect(of('Zx81Kq0PwL3mB7c', 'A1')).toBe(of(RANDOM, 'A1'));
    expect(of(RANDOM, 'B2')).not.toBe(of(RANDOM, 'A1'));
  },
);

test('a request is the same with a credential as without one', () => {
  const request = { url: 'https://me:pw@a.test/?key=1', headers: [{ name: 'X-Auth', value: 'a' }] };
  expect(withoutCredentials(request)).toEqual({ url: 'https://a.test/', headers: [] });
});

test('URLs and texts are masked in place', () => {
  expect(maskUrl(`https://me:pw@a.test/${JWT}/x?api_key=k1&keyword=tea&pageToken=p#csv`)).toBe(
    `https://${MASK}@a.test/${MASK}/x?api_key=${MASK}&keyword=tea&pageToken=p#csv`,
  );
  expect(maskText('</b?page=2&access_token=t1>; rel="next"')).toBe(`</b?page=2&access_token=${MASK}>; rel="next"`);
});

test('a model names its typed credentials, and the parameters that are or fill one', () => {
  const node = {
    id: 'a',
    type: 'http-collector',
    url: 'https://a.test/?category_key=$params.kind&partner_key=$params.partner',
    headers: [
      { name: 'Authorization', value: 'Bearer abc123' },
      { name: 'X-Api-Key', value: '$secrets.key' },
      { name: 'Cookie', value: 'sid=$login.sid' },
    ],
    body: { json: { password: '$params.word' } },
  };
  const model = { penstock: 1, params: { kind: 'shoes', partner: '', word: 'x', context: JWT }, nodes: [node] };
  expect(typedCredentials(model, catalog).map(({ place }) => place)).toEqual([
    'header Authorization',
    'parameter word',
    'parameter context',
  ]);
  expect([...secretParams({ ...model, catalog }, { partner: RANDOM })]).toEqual(['partner', 'word', 'context']);
});

const paged = (next) => ({
  id: 'a',
  type: 'http-collector',
  url: 'https://a.test',
  paging: { type: 'expression', next },
});

test('a credential in any expression is left out, and the model is invalid until it is filled in', () => {
  const send = { id: 'b', type: 'http-exporter', url: 'https://a.test', expression: `{"partner_key": "${RANDOM}"}` };
  const nodes = [paged(`{"headers": {"Authorization": "Bearer ${RANDOM}"}}`), send];
  const model = { penstock: 1, nodes, pipes: [{ from: 'a', to: 'b', description: `Was ${JWT}` }] };
  const exported = leaveOut(model, typedCredentials(model, catalog));
  expect(JSON.stringify(exported)).not.toMatch(new RegExp(`${RANDOM}|${JWT}`));
  const errors = validateModel(exported, catalog).problems.filter(({ severity }) => severity === 'error');
  expect(errors.map(({ path }) => path.join('.'))).toEqual(['paging.next', 'expression']);
});

test.each([
  '{"url": "/a?token=" & body.next & "&size=50"}',
  '{"headers": {"Authorization": "Bearer " & body.token}, "query": {"key": body.last}}',
])('the code of an expression is no credential: %s', (next) => {
  expect(typedCredentials({ penstock: 1, nodes: [paged(next)] }, catalog)).toEqual([]);
});
