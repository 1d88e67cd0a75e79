import { readFileSync } from 'node:fs';
import type { NodeDocument } from '@penstock/model';
import { describeError, ERROR_CODES, PenstockError } from '@penstock/model';
import { expect, test } from 'vitest';
import { firstErrorOf } from '../src/nodes/captions.ts';
import { withFix } from '../src/results/fixes.ts';
import { errorText } from '../src/wording/errors.ts';
import { plainMessage } from '../src/wording/reword.ts';

const collector: NodeDocument = { id: 'a', type: 'http-collector', paging: { type: 'cursor', param: 'after' } };
const sensor: NodeDocument = { id: 'b', type: 'http-sensor' };

test.each([
  [sensor, 'Raise waitSeconds, or set softFail.', 'Raise “Give up after”, or set “Soft fail”.'],
  [collector, 'Otherwise check `separator` and `skipLines`.', 'Otherwise check “Separator” and “Skip lines”.'],
  [collector, 'Change paging.path.', 'Change “Paging › Cursor path”.'],
  [collector, 'At "a", set hasMorePath to "b".', 'At "a", set “Paging › Has-more path” to "b".'],
  [collector, 'It is "". Set rootPath to "a".', 'It is "". Set “Root path” to "a".'],
  [collector, 'Past the limit, so set limit.', 'Past the limit, so set “Row limit”.'],
  [collector, 'Set idempotent or idempotencyKey.', 'Set “Idempotent” or “Idempotency key header”.'],
  [collector, 'It said “no "skipLines”. Set skipLines.', 'It said “no "skipLines”. Set “Skip lines”.'],
  [collector, 'Or add a column to key.', 'Or add a column to “Key”.'],
  [
    collector,
    'Set paging, such as {"type": "link"}, to fetch; set paging to {"type": "none"} to stop.',
    'Set “Paging”, such as Link header, to fetch; set “Paging” to None to stop.',
  ],
  [undefined, 'Continue it with --resume, or use --restart.', 'Continue it with “Resume”, or use “Start over”.'],
  [undefined, 'Send it again with --resend.', 'Send it again with “Resend”.'],
  [undefined, 'Or start over with --full.', 'Or start over with “Run in full”.'],
])('the editor has its own words: %#', (node, message, expected) => {
  expect(plainMessage(message, node)).toBe(expected);
});

test.each([
  'It answered 400 Bad Request: “set skipLines, or ” pass --resume for exit code 3 ”.',
  'At the last try it answered: “set skipLines or --resume…',
  'The value "set skipLines or --full" does not fit.',
  'The value "he said "set skipLines now" to --resume " does not fit.',
  'The value ""a" skipLines "b"" does not fit.',
  'The value "5" skipLines wide" does not fit.',
  'It gave {"a": "} skipLines ", "b": {"c": 1}, skipLines }.',
  'GET http://localhost/skipLines?rootPath=1&x=--resume failed at meta.readOnly and $in.rootPath.',
  'Parser Error\nLINE 1: SELECT skipLines --resume here',
  'It answered: “set paging to {"type": "none"} now”.',
  'Check the format of the body, and the query in its columns.',
])('what is quoted, and plain English, stay: %s', (message) => {
  expect(plainMessage(message, collector)).toBe(message);
});

test('a fix sets and unsets settings by their paths', () => {
  const set = { 'paging.param': null, 'paging.path': 'next', 'incremental.start': null, readOnly: true };
  expect(withFix(collector, { label: 'Fix', set })).toEqual({
    ...{ id: 'a', type: 'http-collector', readOnly: true },
    paging: { type: 'cursor', path: 'next' },
  });
});

test("a card names a problem's field, and leaves a failed request's URL out", () => {
  const problem = { severity: 'error', nodeId: 'a', place: '', path: ['url'], message: 'This is wrong.' };
  expect(firstErrorOf(collector, [problem])).toBe('URL: This is wrong.');
  expect(firstErrorOf(collector, [{ ...problem, code: 'required' }])).toBe('URL is required.');
  const fromRun = { message: 'GET http://a/b answered 404.', code: 'error-status', request: 'GET http://a/b' };
  expect(firstErrorOf(collector, [{ ...problem, fromRun }])).toBe('The server answered 404.');
});

test('the editor words a remedy from the code, and an older report keeps its own', () => {
  const remedy = 'Start a new run with --restart.';
  const error = describeError(new PenstockError('It is damaged.', { code: 'run-damaged', remedy }));
  expect(error.message).toBe('It is damaged. Start a new run with --restart.');
  expect(plainMessage(errorText(error))).toBe('It is damaged. Use “Start over”.');
  expect(plainMessage(errorText({ message: error.message }))).toBe('It is damaged. Start a new run with “Start over”.');
});

test('docs/api.md lists every code', () => {
  const manual = readFileSync(new URL('../../../docs/api.md', import.meta.url), 'utf8');
  expect(Object.keys(ERROR_CODES).filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});
