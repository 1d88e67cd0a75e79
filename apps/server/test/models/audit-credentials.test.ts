import { catalog } from '@penstock/connectors';
import { changesBetween } from '@penstock/workspace';
import { expect, test } from 'vitest';

const model = (secret, setting) => ({
  penstock: 1,
  params: { word: `${secret}-param` },
  nodes: [
    {
      id: 'a',
      type: 'http-collector',
      url: `https://a.test/?category_key=${setting}&token=$params.word`,
      headers: [{ name: 'X-Auth', value: `${secret}-header` }],
      body: { json: { login: { password: `${secret}-body` } } },
    },
  ],
});

test('the audit shows that credentials changed, and what a setting changed to', () => {
  const changes = changesBetween(model('HIDE-old', 'shoes'), model('HIDE-new', 'hats'), catalog);
  expect(changes).toHaveLength(4);
  expect(JSON.stringify(changes)).not.toContain('HIDE');
  expect(JSON.stringify(changes)).toMatch(/shoes.*hats/);
});
