import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TimeFormat, WindowRange } from '../src/time/calendar/index.ts';
import { formatProblem, parseTimeExpression, unitOfFormat } from '../src/time/syntax.ts';
import { lengthOf, parseDuration, UNIT_LENGTHS } from '../src/time/units.ts';

const DATE = '%Y-%m-%d';
const NOW = Date.parse('2024-03-05T22:30:00Z');

function sent(settings, from) {
  const range = new WindowRange(settings, NOW);
  return [...range.windows(from && Date.parse(from))].map((window) => Object.values(range.spell(window)).join(' / '));
}

/** Each zone with an instant at which its clocks change: back, forward, by half an hour, at midnight and by a day. */
const CHANGES = [
  ['UTC', '2024-02-29T00:00Z'],
  ['Europe/Berlin', '2024-10-27T01:00Z'],
  ['America/New_York', '2024-03-10T07:00Z'],
  ['Australia/Lord_Howe', '2024-04-06T15:00Z'],
  ['America/Santiago', '2024-09-08T04:00Z'],
  ['America/Havana', '2024-11-03T05:00Z'],
  ['Pacific/Apia', '2011-12-30T10:00Z'],
];
const FORMATS = [undefined, 'epoch', '%Y-%m-%d %H:%M:%S', '%Y%m%d%H', '%Y-%m-%dT%H:%M%:z', DATE, '%G-W%V', '%Y-%m'];

test('windows, and their halves, tile the range with no gap or overlap', () => {
  const cases = fc.record({
    change: fc.constantFrom(...CHANGES),
    format: fc.constantFrom(...FORMATS),
    step: fc.constantFrom('20m', '1h', '5h', '24h', '1d', '3d', '1w', '1mo', '1y'),
    before: fc.integer({ min: 1, max: 4000 }),
    after: fc.integer({ min: 1, max: 4000 }),
    mark: fc.nat(999),
  });
  const property = fc.property(cases, ({ change: [timezone, at], format, step, before, after, mark }) => {
    const length = lengthOf(parseDuration(step));
    fc.pre(length >= UNIT_LENGTHS[unitOfFormat(format)]);
    const [start, end] = [-before, after].map((share) => Math.round(Date.parse(at) + (share * length) / 1000));
    const [from, to] = [start, end].map((time) => new Date(time).toISOString());
    const range = new WindowRange({ start: from, end: to, step, format, timezone }, NOW);
    const spelling = new TimeFormat({ format, timezone });
    expect(range.last()).toEqual([...range.windows()].at(-1));
    for (const first of [start, Math.floor(start + ((end - start) * mark) / 1000)]) {
      const windows = [...range.windows(first)].flatMap((window) => range.halves(window) ?? window);
      expect(windows[0].start).toBe(spelling.floor(first));
      expect(windows[0].start).toBeLessThanOrEqual(first);
      expect(windows.at(-1).end).toBeGreaterThanOrEqual(end);
      expect(windows.slice(1).map((window) => window.start)).toEqual(windows.slice(0, -1).map((window) => window.end));
      for (const window of windows) {
        expect(window.start).toBeLessThan(window.end);
        // The server reads each edge as the instant that was meant.
        expect(spelling.floor(window.end)).toBe(window.end);
      }
      expect(new Set(windows.map((window) => range.spell(window).start)).size).toBe(windows.length);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 120 });
});

test('months count from the start, and a later first window keeps the edges', () => {
  const settings = { start: '2024-01-31', end: '2024-04-15', step: '1mo', format: DATE };
  expect(sent(settings)).toEqual(['2024-01-31 / 2024-02-29', '2024-02-29 / 2024-03-31', '2024-03-31 / 2024-04-15']);
  expect(sent(settings, '2024-03-10T09:00Z')).toEqual(['2024-03-10 / 2024-03-31', '2024-03-31 / 2024-04-15']);
});

test('today is that of the zone, and the last edge is rounded up', () => {
  expect(sent({ start: 'today-1d', format: DATE, timezone: 'Asia/Tokyo' })).toEqual(['2024-03-05 / 2024-03-07']);
  expect(sent({ start: 'today', end: 'today' })).toEqual([]);
});

test('days after a skipped midnight start at midnight again', () => {
  const settings = { start: '2024-09-08', end: '2024-09-10', step: '1d', format: '%d %H:%M' };
  expect(sent({ ...settings, timezone: 'America/Santiago' })).toEqual(['08 01:00 / 09 00:00', '09 00:00 / 10 00:00']);
});

test('the hour that the clocks repeat is asked for once where the format has no offset', () => {
  const settings = { start: '2024-10-27T02:00', end: '2024-10-27T03:00', step: '30m', timezone: 'Europe/Berlin' };
  expect(sent({ ...settings, format: '%H:%M', inclusive: true })).toEqual(['02:00 / 02:29', '02:30 / 02:59']);
  expect(sent({ ...settings, format: '%H:%M%z' })).toHaveLength(4);
});

test('an inclusive end fills the places that the format has', () => {
  const settings = { start: '2024-01-01', end: '2024-01-02', inclusive: true };
  expect(sent({ ...settings, format: '%d %T.%f' })).toEqual(['01 00:00:00.000000 / 01 23:59:59.999999']);
});

test.for([
  ['%a, %-d %b %y %I:%M %p %z', 'Sun, 3 Jan 21 12:05 AM -0330'],
  ['%A %B %j %u %w %G-W%V %U %W', 'Sunday January 003 7 0 2020-W53 01 00'],
  ['%c.%g %:z 100%%', '2021-01-03 00:05:09.120 -03:30 100%'],
  ['epoch', 1609644909],
])('%s is spelled %s', ([format, text]) => {
  expect(new TimeFormat({ format, timezone: 'America/St_Johns' }).spell(1609644909120)).toBe(text);
});

test('what is no time or format is refused', () => {
  for (const text of ['2023-02-29', '2024-13-01', 'yesterday', 'now-1', 'today-99999y', '0000-01-01'])
    expect(parseTimeExpression(text), text).toBeUndefined();
  for (const format of ['YYYY-MM-DD', '%s', '%Y-%', '']) expect(formatProblem(format), format).toBeDefined();
});
