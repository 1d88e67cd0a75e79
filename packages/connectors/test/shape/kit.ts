import { table } from '../rig.ts';

/** A model whose last node, "out", takes `rows` and has a lookup pipe for each of `lookups`. */
export const modelOf = (rows, settings, lookups = {}) => ({
  penstock: 1,
  nodes: [
    table('given', rows),
    ...Object.entries(lookups).map(([id, own]) => table(id, own)),
    { id: 'out', ...settings },
  ],
  pipes: [{ from: 'given', to: 'out' }, ...Object.keys(lookups).map((from) => ({ from, to: 'out', kind: 'lookup' }))],
});

export const shaping = (rows, steps, lookups) => modelOf(rows, { type: 'shape', steps }, lookups);
export const where = (column, is, value) => ({ step: 'filter', where: [{ column, is, value }] });
export const PREVIEW = { mode: 'preview', preview: { target: 'out', limit: 200 } };
