import { canonicalJson, defineNode, field, type Model, type NodeOf, quoteList, type Report } from '@penstock/model';
import * as z from 'zod';
import { VOLATILE } from '../sql/lineage.ts';
import { withPipeRenamed } from './editing.ts';
import { checkComparisonsInNewRows, checkLookupsInNewRows, columnBefore } from './lineage.ts';
import { definitionOf, describeStep, isOn, pipesRead, STEPS, type Step, type StepKind } from './steps.ts';

const schemas = STEPS.map(({ schema }) => schema) as [z.ZodObject, ...z.ZodObject[]];
const step = z.discriminatedUnion('step', schemas) as z.ZodType as z.ZodType<Step>;

const fields = {
  steps: field(z.array(step), 'Steps', 'What is done to the rows, in order.', { widget: 'steps' }),
};

const PRESETS: [title: string, id: string, step: StepKind][] = [
  ['Filter', 'filter', 'filter'],
  ['Columns', 'columns', 'select'],
  ['Flatten', 'flatten', 'flatten'],
  ['Join', 'join', 'join'],
  ['Group', 'group', 'group'],
  ['Remove duplicates', 'unique', 'dedupe'],
  ['Append', 'append', 'append'],
  ['Pivot', 'pivot', 'pivot'],
  ['Check', 'check', 'check'],
];

export type ShapeNode = NodeOf<'shape', typeof fields>;

export const shape = defineNode({
  type: 'shape',
  title: 'Shape',
  description: 'Filters, flattens, joins, groups and checks rows in steps, without SQL.',
  role: 'transform',
  icon: 'steps',
  fields,
  starter: { id: 'shape', steps: [] },
  presets: PRESETS.map(([title, id, step]) => ({
    title,
    description: definitionOf({ step }).description,
    starter: { id, steps: [{ step }] },
  })),
  inputs: { push: 'required', lookup: true, asTables: true },
  summary({ steps }) {
    const sentences = (Array.isArray(steps) ? steps : []).filter((each) => each?.enabled !== false).map(describeStep);
    return sentences
      .map((words, place) => (place > 0 ? words.charAt(0).toLowerCase() + words.slice(1) : words))
      .join(', then ');
  },
  renamePipe: ({ steps }, from, to) =>
    Array.isArray(steps) ? { steps: steps.map((each) => withPipeRenamed(each, from, to)) } : {},
  check: checkSteps,
  computes(node) {
    const steps = node.steps.filter(isOn);
    const recipe = canonicalJson(steps);
    return {
      recipe,
      isVolatile: VOLATILE.test(recipe.replaceAll('\\n', ' ')),
      aggregates: steps.some((each) => definitionOf(each).aggregates?.(each)),
    };
  },
  inputColumn: ({ steps }, column) => columnBefore(steps, column),
});

function checkSteps({ id, steps }: ShapeNode, model: Model, report: Report): void {
  const entering = model.pipes.flatMap(({ to, kind, name }) => (to === id && kind !== 'after' ? name : []));
  for (const [place, step] of steps.entries()) {
    if (!isOn(step)) continue;
    const reportInStep: Report = (path, ...said) => report(['steps', place, ...path], ...said);
    definitionOf(step).check?.(step, reportInStep);
    for (const pipe of pipesRead(step).filter((name) => !entering.includes(name)))
      reportInStep(
        [],
        `No pipe "${pipe}" enters this node (entering: ${quoteList(entering)}). Add a lookup pipe of that name.`,
      );
  }
  checkLookupsInNewRows(id, steps, model, report);
  checkComparisonsInNewRows(id, steps, model, report);
}
