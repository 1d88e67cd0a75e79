import { expect, test } from 'vitest';
import { tokenHeader } from '../src/auth/token.ts';

test.each([
  [{}, 'bearer abc', 'Authorization: Bearer abc'],
  [{ prefix: 'Token ' }, 'abc', 'Authorization: Token abc'],
  [{ prefix: 'Token token=' }, 'abc', 'Authorization: Token token=abc'],
  [{ header: 'Cookie', prefix: 'sid=' }, 'sid=abc', 'Cookie: sid=abc'],
  [{ prefix: '' }, 'abc', 'Authorization: abc'],
  [{ header: 'X-Session' }, 'abc', 'X-Session: abc'],
  [{ header: 'X-Session', prefix: 'JWT' }, 'JWT abc', 'X-Session: JWT abc'],
])('%j sends "%s" as %s', (settings, token, line) => {
  const { name, value } = tokenHeader(token, settings);
  expect(`${name}: ${value}`).toBe(line);
});
