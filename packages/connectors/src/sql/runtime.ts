import { type NodeRuntime, References } from '@penstock/engine/runtime';
import { bindSql, PenstockError } from '@penstock/model';
import { runSql, sqlSyntaxProblem } from '@penstock/tables';
import type { SqlNode } from './definition.ts';

export const sql: NodeRuntime<SqlNode> = {
  async run(context) {
    const { node, inputs, tableDir, io } = context;
    const bound = bindSql(node.query, (await References.load(context)).for(undefined));
    const tables = new Map(inputs.map(({ pipe, table }) => [pipe.name, table]));
    return { table: await runSql(tableDir, { ...bound, tables }, io) };
  },

  // Only DuckDB can tell, so validation in the browser does not.
  async check(node) {
    const problem = await sqlSyntaxProblem(bindSql(node.query, () => null).query);
    if (problem) throw new PenstockError(problem, { field: 'query' });
  },
};
