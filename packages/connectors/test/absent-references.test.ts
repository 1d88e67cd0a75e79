import { expect } from 'vitest';
import { chain, exporter, table, test } from './rig.ts';

const ROWS = [{ id: 1, email: null }, { id: 2 }];

test.for([
  [
    { json: { mail: '$in.email', note: 'to $in.email', all: ['$in.email'] } },
    ['{"mail":null,"note":"to ","all":[null]}', '{"note":"to ","all":[null]}'],
  ],
  [
    {
      form: [
        { name: 'id', value: '$in.id' },
        { name: 'mail', value: '$in.email' },
      ],
    },
    ['id=1&mail=', 'id=2'],
  ],
])('the template %j leaves out a key that a row never had', async ([body, bodies], { rig }) => {
  const api = await rig.serve(() => ({ status: 204 }));
  await rig.run(chain(table('rows', ROWS), exporter(api.url, { method: 'PATCH', body })));
  expect(api.requests.map(({ text }) => text)).toEqual(bodies);
});
