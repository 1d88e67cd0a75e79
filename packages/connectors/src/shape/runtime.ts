import { rm } from 'node:fs/promises';
import {
  columnsMetBefore,
  drivingInput,
  hashParts,
  type NodeContext,
  type NodeRuntime,
  References,
} from '@penstock/engine/runtime';
import {
  bindSql,
  type Column,
  computationOf,
  fillJson,
  hasIncrementalInput,
  isReference,
  type Json,
  nodesAbove,
  PenstockError,
  parseTemplate,
  plural,
  type StepReport,
} from '@penstock/model';
import { expressionProblem, type ShapingStep, shapeTable } from '@penstock/tables';
import { stepsFolder, stepTableFolder } from '@penstock/workspace';
import type { ShapeNode } from './definition.ts';
import { definitionOf, hashOfStep, isOn } from './steps.ts';

/** Up to so many rows, a preview keeps the table after each step. */
const MOST_INSPECTED_ROWS = 100_000;

const isOneReference = (value: Json): value is string => {
  const parts = typeof value === 'string' ? parseTemplate(value) : [];
  return parts.length === 1 && isReference(parts[0]);
};

async function stepsOf(context: NodeContext<ShapeNode>): Promise<ShapingStep[]> {
  const { node, run, folder } = context;
  const resolve = (await References.load(context)).for(undefined);
  const isInspected = run.mode !== 'run' && drivingInput(context).table.rowCount <= MOST_INSPECTED_ROWS;
  const operand = (value: Json) => ({
    value: fillJson(value, resolve),
    reference: isOneReference(value) ? value : undefined,
  });
  const bound = (expression: string) => bindSql(expression, resolve);
  return node.steps.map((step, place) => ({
    label: step.step,
    title: `Step ${place + 1} (${step.step})`,
    field: `steps.${place}`,
    rowsDir: isInspected ? stepTableFolder(folder, place, 'rows') : undefined,
    faultsDir: step.step === 'check' ? stepTableFolder(folder, place, 'faults') : undefined,
    async apply(rows, to) {
      if (isOn(step)) await definitionOf(step).apply(step, { rows, to, operand, bound });
    },
  }));
}

/** What the last run met counts no longer once a node above computes other columns. */
async function memoryOf(context: NodeContext<ShapeNode>) {
  const { node, run } = context;
  const before = await columnsMetBefore(context);
  const above = hashParts(
    nodesAbove(node.id, run.model).flatMap((other) => computationOf(other, run.model)?.recipe ?? []),
  );
  const known = (place: string) => before.get(`${place} ${above}`);
  // The few new rows of an incremental source do not show that a column has gone.
  const remembers = hasIncrementalInput(node.id, run.model);
  const toKeep = (place: string, columns: Column[]): [string, Column[]] => {
    const names = new Set(columns.map(({ name }) => name));
    return [
      `${place} ${above}`,
      [...columns, ...((remembers && known(place)) || []).filter(({ name }) => !names.has(name))],
    ];
  };
  return { known, toKeep };
}

export const shape: NodeRuntime<ShapeNode> = {
  async run(context) {
    const { node, run, inputs, folder, tableDir, io, report } = context;
    await rm(stepsFolder(folder), { recursive: true, force: true });
    const { known, toKeep } = await memoryOf(context);
    const hashes = node.steps.map(hashOfStep);
    const steps: StepReport[] = [];
    report.steps = steps;
    const { table, sql, met } = await shapeTable(
      tableDir,
      {
        tables: new Map(inputs.map(({ pipe, table }) => [pipe.name, table])),
        from: drivingInput(context).pipe.name,
        steps: await stepsOf(context),
        known,
        onStep: (place, step) => steps.splice(place, steps.length, Object.assign(step, { hash: hashes[place] })),
      },
      io,
    );
    const dropped = steps.reduce((sum, { faults = 0 }) => sum + faults, 0);
    if (dropped > 0) report.dropped = `a check in "${node.id}" left out ${plural(dropped, 'row')}`;
    if (run.mode === 'run') report.metColumns = Object.fromEntries([...met].map((entry) => toKeep(...entry)));
    else report.sql = run.secrets.redact(sql);
    return { table };
  },

  // Only DuckDB can tell, so validation in the browser does not.
  async check({ steps }) {
    for (const [place, step] of steps.entries()) {
      if (step.step !== 'compute' || !isOn(step)) continue;
      const problem = await expressionProblem(bindSql(step.expression, () => null).query);
      if (problem) throw new PenstockError(problem, { field: `steps.${place}.expression` });
    }
  },
};
