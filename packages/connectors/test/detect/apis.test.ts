import { describe, expect } from 'vitest';
import { test } from '../rig.ts';
import { sourceOf, things } from './harness.ts';
import { KNOWN_APIS } from './known-apis.ts';
import { ODD_APIS } from './odd-apis.ts';

// Each is [name, answer(all, request, api), { target, newestFirst, grows }].
// `grows` is false where a single page shows nothing of how more would follow.
const APIS = [...KNOWN_APIS, ...ODD_APIS];

/** Detects with so many rows, and then runs with as many or, later, more. */
async function collects(rig, answer, { target = '', newestFirst = false }, today, later = today) {
  const listOf = (count) => (newestFirst ? things(count).reverse() : things(count));
  let all = listOf(today);
  const { api, detect, rows } = await sourceOf(rig, (request, server) => answer(all, request, server));
  const { document } = await detect(`${api.url}/v1/things${target}`);
  expect(api.requests.map(({ method }) => method)).toEqual(api.requests.map(() => 'GET'));
  all = listOf(later);
  expect(await rows(document), JSON.stringify(document)).toEqual(all);
}

describe.each(APIS.map(([name, answer, options = {}]) => [name, answer, options]))('%s', (_, answer, options) => {
  test('gives all rows of three pages', ({ rig }) => collects(rig, answer, options, 23));
  test('gives all rows of full pages whose end it never saw', ({ rig }) => collects(rig, answer, options, 100));
  test('gives all rows when it saw only one page', ({ rig }) =>
    collects(rig, answer, options, 7, options.grows === false ? 7 : 34));
});
