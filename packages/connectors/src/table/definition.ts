import { defineNode, field, jsonObject, type NodeOf, text } from '@penstock/model';
import * as z from 'zod';

const fields = {
  columnNames: field(
    z.array(text).optional(),
    'Column names',
    'Columns that come first, in this order, whether or not a row has them.',
    { widget: 'hidden' },
  ),
  rows: field(z.array(jsonObject), 'Rows', 'One object a row.', { widget: 'rows' }),
};

export type TableNode = NodeOf<'table', typeof fields>;

export const table = defineNode({
  type: 'table',
  title: 'Table',
  description: 'Rows typed into the model.',
  role: 'source',
  icon: 'table',
  fields,
  starter: { id: 'values', rows: [] },
  inputs: { push: 'none', lookup: false },
  summary: ({ rows }) => Object.keys((Array.isArray(rows) && rows[0]) || {}).join(', '),
});
