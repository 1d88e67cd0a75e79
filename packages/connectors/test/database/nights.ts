import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson, stringifyJson } from '@penstock/model';
import { eventually, Sandbox } from '@penstock/testkit';
import fc from 'fast-check';
import { expect, onTestFinished } from 'vitest';
import { chain, collector, test } from '../rig.ts';
import { exporterOf, runOn } from './runs.ts';

const SEED = Number(process.env.SEED ?? 1);
const NIGHTS = Number(process.env.NIGHTS ?? 8);
const KILLED = 6;

/** What rows may hold on a night. Keys and types come in as the nights go by. */
function contentOn(night) {
  const sofar = (...choices) => fc.constantFrom(...choices.slice(0, 2 + night));
  const keysSofar = (model) =>
    fc.record(Object.fromEntries(Object.entries(model).slice(0, 2 + (night >> 1))), { requiredKeys: [] });
  const orNull = (value) => fc.option(value, { freq: 6 });
  const listOf = (value) => orNull(fc.array(value, { maxLength: 3 }));
  const amount = sofar(1, 20, -3, 2.5, parseJson('9007199254740993'), parseJson('0.1234567890123456789'), '007', true);
  const word = sofar('a', 'A', 'a ', '', 'Zoë 😀', null, 7);
  const item = keysSofar({
    sku: word,
    qty: amount,
    taxes: listOf(fc.record({ rate: amount })),
    size: orNull(fc.record({ cm: amount })),
  });
  return keysSofar({
    items: listOf(item),
    to: orNull(keysSofar({ city: word, lines: listOf(word), geo: fc.record({ lat: amount }) })),
    total: amount,
    // One key that is now a value, now an object and now a list.
    extra: fc.oneof(word, fc.record({ n: amount }), fc.array(amount, { maxLength: 2 })),
    paid: fc.boolean(),
  });
}

/** Some databases keep a boolean as a number, and a widened column keeps each value as its text. */
const fact = (id, path, positions, value) =>
  `${id} ${path} [${positions}] ${{ true: '1', false: '0' }[value] ?? value}`;

/** Every value and every element of a list, with where it lies. */
function factsOf(id, value, path = '', positions = []) {
  if (value === null) return [];
  if (Array.isArray(value))
    return value.flatMap((each, place) => [
      fact(id, path, [...positions, place], 'is there'),
      ...factsOf(id, each, path, [...positions, place]),
    ]);
  if (![Object.prototype, null].includes(Object.getPrototypeOf(value))) return [fact(id, path, positions, value)];
  return Object.entries(value).flatMap(([key, each]) => factsOf(id, each, `${path}__${key}`, positions));
}

async function storedFacts(db) {
  const facts = [];
  for (const { name } of (await db.look((session) => session.tables())).filter(({ name }) =>
    name.startsWith('nightly'),
  )) {
    const path = name.slice('nightly'.length);
    for (const { _parent_id, _position, _position_2, ...cells } of (await db.read(`SELECT * FROM ${name}`)).rows) {
      const [id, positions] = [_parent_id ?? cells.id, [_position, _position_2].filter((place) => place !== undefined)];
      if (path) facts.push(fact(id, path, positions, 'is there'));
      for (const [column, cell] of Object.entries(cells).filter(([, cell]) => cell !== null))
        facts.push(fact(id, column === 'value' ? path : `${path}__${column}`, positions, cell));
    }
  }
  return facts.sort();
}

export function nights(db) {
  test('after each of many nights, the tables put together equal a nested source', { timeout: 300_000 }, async ({
    rig,
  }) => {
    const source = new Map();
    const sourceFacts = () =>
      [...source.values()]
        .filter(({ gone }) => !gone)
        .flatMap((row) => factsOf(row.id, row))
        .sort();
    const api = await rig.serve(({ query }) => ({
      headers: { 'content-type': 'application/json' },
      body: stringifyJson([...source.values()].filter(({ night }) => night >= query.since)),
    }));
    const settings = { mode: 'merge', key: ['id'], nested: 'tables', deleteWhen: 'gone', deleteMissing: true };
    const nodes = [
      collector(api.url, { incremental: { field: 'night', param: 'since', start: 0 }, paging: { type: 'none' } }),
      exporterOf(db, 'nightly', settings),
    ];

    /** Kills the command at some point of its load, and resumes it. */
    async function runKilled(before, delay) {
      const box = new Sandbox();
      onTestFinished(() => box.close());
      Object.assign(box.env, { PENSTOCK_KEY: 'test key' }, db.url && { PENSTOCK_CONN_DB: db.url });
      const model = box.write('model.json', { ...chain(...nodes), id: 'test' });
      const command = ['run', model, '--workspace', rig.workspace, '--files', db.dir ?? rig.files];
      const running = box.start(command);
      const isLoading = () =>
        readdirSync(rig.workspace, { recursive: true }).some((name) => /load-\w+.work-/.test(name));
      await eventually(() =>
        Promise.resolve()
          .then(isLoading)
          .catch(() => false),
      );
      await sleep(delay);
      await running.stop('SIGKILL');
      // MySQL turns a decimal into text with its padding, which the next statement or the next load takes off.
      const unpadded = (await storedFacts(db)).map((text) => text.replace(/(\.\d*[1-9])0+$|\.0+$/, '$1'));
      expect([before, sourceFacts()]).toContainEqual(unpadded);
      const { code, stderr } = await box.run([...command, '--resume']);
      expect(code, stderr).toBe(0);
    }

    for (let night = 0; night < NIGHTS; night++) {
      const before = sourceFacts();
      // Rows that just vanish can be seen only by a full run.
      const full = night % 4 === 3;
      const event = fc.constantFrom(
        'write',
        'write',
        'write',
        'write',
        'empty',
        'delete',
        ...(full ? ['vanish', 'vanish'] : []),
      );
      const changes = fc.tuple(fc.nat(night === KILLED ? 600 : 12), event, contentOn(night));
      const sampled = (what, numRuns) => fc.sample(what, { seed: SEED * 1000 + night, numRuns, unbiased: true });
      for (const [id, what, content] of sampled(changes, night === KILLED ? 400 : 8)) {
        if (what === 'vanish') source.delete(id);
        else source.set(id, { id, night, ...{ write: content, empty: { items: [] }, delete: { gone: true } }[what] });
      }
      if (night === KILLED) await runKilled(before, sampled(fc.nat(900), 1)[0]);
      else {
        const planned = await runOn(db, rig, nodes, { full, mode: 'dry-run' });
        const { node, error } = await runOn(db, rig, nodes, { full });
        expect([error, node.load], `night ${night}`).toEqual([undefined, planned.node.load]);
      }
      expect(await storedFacts(db), `night ${night}`).toEqual(sourceFacts());
    }
  });
}
