import {
  defineNode,
  field,
  isIncremental,
  type Model,
  type NodeOf,
  nodesAbove,
  type Report,
  rowPipes,
  text,
} from '@penstock/model';
import { AGGREGATES, beforeQuery, VOLATILE } from './lineage.ts';

const fields = {
  query: field(text, 'Query', 'One DuckDB SELECT. Each entering pipe is a table of its name.', { widget: 'sql' }),
};

export type SqlNode = NodeOf<'sql', typeof fields>;

export const sql = defineNode({
  type: 'sql',
  title: 'SQL',
  description: 'Joins, filters and reshapes tables with one SELECT.',
  role: 'transform',
  icon: 'function',
  fields,
  starter: { id: 'query' },
  inputs: { push: 'many', lookup: true, asTables: true },
  summary: ({ query }) => String(query ?? '').replace(/\s+/g, ' '),
  check: checkJoinOfNewRows,
  computes: ({ query }) => ({ recipe: query, isVolatile: VOLATILE.test(query), aggregates: AGGREGATES.test(query) }),
  inputColumn: ({ query }, column) => beforeQuery(column, query),
});

/** New rows joined to new rows miss every pair of which one came in an earlier run. */
function checkJoinOfNewRows({ id, query }: SqlNode, model: Model, report: Report): void {
  if (!/\bJOIN\b/i.test(query) || /\bUNION\b/i.test(query)) return;
  const pipes = rowPipes(model);
  const [first, ...others] = pipes
    .filter(({ to }) => to === id)
    .map(({ from }) =>
      [...model.nodes.filter((node) => node.id === from), ...nodesAbove(from, model, pipes)].filter(isIncremental),
    )
    .filter((sources) => sources.length > 0);
  const [other] = others.find((sources) => !sources.some((source) => first?.includes(source))) ?? [];
  if (!other) return;
  report(
    ['query'],
    `"${first?.[0]?.id}" and "${other.id}" are both incremental, so a new row of one would not find an old row of the other. Remove incremental from the one that is looked up.`,
  );
}
