// Calendar and zone arithmetic. It is an entry of its own, so that only a run that needs it loads it.
export { type FormatSettings, TimeFormat } from './format.ts';
export { type TimeWindow, WindowRange } from './windows.ts';
export { instantOf, repeatAt, wallOf } from './zone.ts';
