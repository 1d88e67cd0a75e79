import { InvalidError, validateModel } from '@penstock/model';
import { checkConnection } from '@penstock/workspace';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { importBruinAsset } from '../../src/importers/bruin.ts';
import { catalog } from '../../src/index.ts';

const projectWith = ({ url = 'https://files.example/rates', password = 'secret', more = '' } = {}) => `
default_environment: live
environments:
  default:
    connections:
      http: [{ name: rates, url: "https://wrong.example" }]
  live:
    connections:
      snowflake: [{ name: lake, account: "\${UNSET}" }]
      http:
        - name: rates
          url: ${url}
      postgres:
        - name: mart
          username: loader
          password: ${password}
          host: db.example
          database: shop
          ${more}
`;

const assetWith = ({ table = 'rates', parameter = '', top = 'connection: mart' } = {}) => `
name: raw.rates
type: ingestr
${top}
parameters:
  source_connection: rates
  source_table: "${table}"
  destination: postgres
  ${parameter}
`;

function imported(asset = {}, project = {}, variables = {}) {
  const result = importBruinAsset({ asset: assetWith(asset), project: projectWith(project), variables });
  expect(validateModel(result.document, catalog).problems).toEqual([]);
  for (const connection of Object.values(result.connections)) checkConnection(connection, 'imported', catalog);
  const { nodes } = result.document;
  return { ...result, nodes, source: nodes[0], load: nodes.at(-1) };
}

const keyed = 'connection: mart\ncolumns: [{ name: id, type: bigint, primary_key: true }, { name: day, type: date }]';

describe('an asset', () => {
  test('becomes a collector that replaces a table, with the connections of the default environment', () => {
    const { source, load, connections, notes } = imported({ table: 'rates#csv,encoding=windows-1252' });
    expect(source).toMatchObject({ connection: 'rates', format: 'csv', encoding: 'windows-1252' });
    expect(load).toMatchObject({ connection: 'mart', table: 'raw.rates', mode: 'replace' });
    expect(connections).toEqual({
      rates: { url: 'https://files.example/rates' },
      mart: { url: 'postgres://loader:secret@db.example:5432/shop' },
    });
    expect(notes).toEqual([]);
  });

  test('without its project names the connections to add', () => {
    const { document, connections, notes } = importBruinAsset({ asset: assetWith() });
    expect(validateModel(document, catalog).problems).toEqual([]);
    expect(connections).toEqual({});
    expect(notes.join()).toMatch(/PENSTOCK_CONN_RATES.*PENSTOCK_CONN_MART/);
  });

  test.each([
    ['incremental_strategy: append', { mode: 'append' }],
    ['incremental_strategy: truncate+insert', { mode: 'replace' }],
    ['incremental_strategy: merge', { mode: 'merge', key: ['id'] }],
    ['incremental_strategy: delete+insert\n  incremental_key: day', { mode: 'replace', key: ['day'] }],
  ])('with %s', (parameter, expected) => {
    const { mode, key } = imported({ top: keyed, parameter }).load;
    expect({ mode, key }).toEqual(expected);
  });

  test('may name its strategy in materialization, and a merge lets the highest incremental key win', () => {
    const top = `${keyed}\nmaterialization: { type: table, strategy: merge, incremental_key: day }`;
    const { nodes } = imported({ top });
    expect(nodes).toMatchObject([
      { columns: { day: 'date' } },
      { query: expect.stringContaining('ORDER BY "day"') },
      { mode: 'merge' },
    ]);
  });

  test('has its types enforced only when it asks', () => {
    expect(imported({ top: keyed }).source.columns).toBeUndefined();
    const { source } = imported({ top: keyed, parameter: 'enforce_schema: true' });
    expect(source.columns).toEqual({ id: 'integer', day: 'date' });
  });

  test('names the columns of a file without a header', () => {
    const { nodes } = imported({ top: keyed, table: 'x#csv_headless', parameter: 'enforce_schema: true' });
    expect(nodes[0].columns).toEqual({ column1: 'integer', column2: 'date' });
    expect(nodes[1].query).toContain('("id", "day")');
  });

  test('that names no database loads the only one', () => {
    expect(imported({ top: '' }).load.connection).toBe('mart');
    const more = 'port: 1\n        - { name: other }';
    expect(() => imported({ top: '' }, { more })).toThrow(/connection:.*"mart", "other"/);
  });

  test.each([
    [{ parameter: 'mask: "card:hash"\n  sql_limit: 5' }, /parameters\.mask, parameters\.sql_limit/],
    [{ parameter: 'trim_whitespace: true' }, /trim_whitespace/],
    [{ parameter: 'schema_naming: snake_case' }, /schema_naming.*snake_case/],
    [{ parameter: 'incremental_strategy: scd2' }, /scd2/],
    [{ parameter: 'incremental_strategy: merge' }, /primary_key/],
    [{ parameter: 'incremental_key: day' }, /incremental_key/],
    [{ table: 'rates#avro' }, /avro/],
    [{ table: '{{ var.table }}' }, /source_table.*Jinja/],
    [{ top: 'connection: lake' }, /snowflake/],
    [{ top: 'connection: nowhere' }, /"nowhere".*"mart"/],
    [{ top: 'hooks: { pre: [] }' }, /hooks/],
    [{ top: 'columns: [{ name: card, mask: hash }]' }, /columns\[0\]\.mask/],
    [{ top: 'columns: [{ name: id, checks: [{ name: unique }] }]' }, /checks/],
    [{ top: 'materialization: { partition_by: day }' }, /partition_by/],
    [{ top: 'columns: [' }, /not valid YAML at line \d+/],
  ])('is refused with %j', (asset, message) => {
    expect(() => imported(asset)).toThrow(InvalidError);
    expect(() => imported(asset)).toThrow(message);
  });
});

describe('a project', () => {
  test('reads variables, and names one that is not set', () => {
    const project = { password: '${PASSWORD}', more: 'ssl_mode: require' };
    const { connections } = imported({}, project, { PASSWORD: 'a/b@${C}' });
    expect(connections.mart.url).toBe('postgres://loader:a%2Fb%40%24%7BC%7D@db.example:5432/shop?sslmode=require');
    expect(() => imported({}, project)).toThrow(/PASSWORD, which is not set/);
  });

  test('keeps a password as it is written', () => {
    expect(imported({}, { password: '0071' }).connections.mart.url).toContain(':0071@');
    expect(imported({}, { password: '' }).connections.mart.url).toContain('//loader@');
    fc.assert(
      fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (text) => {
        const { url } = imported({}, { password: '${P}' }, { P: text }).connections.mart;
        expect(decodeURIComponent(new URL(url).password)).toBe(text);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test('with broken YAML is not quoted', () => {
    expect(() => imported({}, { password: '"hunter2' })).toThrow(/^(?!.*hunter2).*line \d+/s);
    expect(() => imported({}, { password: '*hunter2' })).toThrow(/^(?!.*hunter2).*YAML/s);
  });

  test('keeps its URL out of the model, where $ would start a reference', () => {
    const url = 'https://files.example/odata?$select=a&sig=$x.y';
    const { document, connections } = imported({}, { url });
    expect(connections.rates.url).toBe(url);
    expect(JSON.stringify(document)).not.toContain('$');
  });

  test("turns the URL's options into settings, or refuses them", () => {
    const url = 'https://files.example/a.csv#ingestr:bearer_token=t&header.X-Team=a&retries=2&read_timeout=1m30s';
    const { source, connections } = imported({}, { url });
    expect(source).toMatchObject({ retries: 2, timeoutSeconds: 90 });
    expect(connections.rates).toEqual({
      url: 'https://files.example/a.csv',
      auth: { type: 'bearer', token: 't' },
      headers: [{ name: 'X-Team', value: 'a' }],
    });
    expect(() => imported({}, { url: `${url}&checksum=sha256:00` })).toThrow(/checksum/);
  });
});
