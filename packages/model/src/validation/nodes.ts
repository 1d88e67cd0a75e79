import jsonata from 'jsonata';
import { isDriven, isIncremental, makesRequests, nodesBelow, writeOf } from '../deliveries.ts';
import { messageOf } from '../errors.ts';
import type { Model } from '../model.ts';
import type { ModelNode } from '../nodes/definition.ts';
import type { FieldPath } from '../nodes/hinted.ts';
import { formatReference, type Reference } from '../references.ts';
import { isPipeOf, RUN_ATTRIBUTES } from '../run-values.ts';
import {
  expressionsOf,
  marksInExpression,
  referencesOfField,
  type TemplateField,
  templateFields,
} from '../templates.ts';
import { quoteList } from '../words.ts';
import type { Report } from './problem.ts';
import { checkTime } from './time.ts';

/** What a node's schema cannot say: its references and inputs, and then what its own type checks. */
export function checkNode(node: ModelNode, model: Model, report: Report, refused: readonly string[] = []): void {
  const { catalog } = model;
  const definition = catalog.of(node);
  for (const field of templateFields(node, catalog).filter(({ unused }) => !unused)) {
    // A setting that was refused, such as window, has its own problem.
    const references = referencesOfField(field).filter(({ source }) => !refused.includes(source));
    for (const problem of references.flatMap((one) => referenceProblem(one, field, node, model) ?? []))
      report(field.path, problem);
  }
  for (const [path, source] of expressionsOf(node, catalog)) {
    checkExpression(path, source, report);
    for (const problem of marksInExpression(source).flatMap((id) => marksProblem(id, model) ?? []))
      report(path, problem);
  }
  if (definition.inputs.push === 'required' && !isDriven(node.id, model))
    report([], 'No rows come in. Add a push pipe from the node whose rows it should take.');
  checkTime(node, model, report);
  if (isIncremental(node)) checkReplacesBelow(node, model, report);
  definition.check?.(node, model, report);
}

function marksProblem(id: string, model: Model, mayBeNull = false): string | undefined {
  const written = formatReference({ source: 'marks', attribute: id });
  const marked = model.nodes.filter(isIncremental).find((other) => other.id === id);
  if (!marked) return `${written} needs a node "${id}" with incremental set.`;
  if (mayBeNull || marked.incremental.start !== undefined) return undefined;
  return `${written} has no value in the first run. Set incremental.start of "${id}", which stands in until there is a mark.`;
}

function referenceProblem(
  reference: Reference,
  { path: [setting], isOptional }: TemplateField,
  node: ModelNode,
  model: Model,
): string | undefined {
  const { source, attribute } = reference;
  const written = formatReference(reference);
  if (source === 'params') {
    const declared = Object.keys(model.params);
    if (declared.some((name) => attribute === name || attribute.startsWith(`${name}.`))) return undefined;
    return `${written} reads a parameter that the model does not declare. Add "${attribute}" to params (declared: ${quoteList(declared)}).`;
  }
  if (source === 'marks') return marksProblem(attribute, model, isOptional);
  if (source === 'secrets') {
    return makesRequests(node, model) && node.connection
      ? undefined
      : `${written} reads a secret of an HTTP connection, and the node has none.`;
  }
  if (source === 'run' && !isPipeOf(source, node, model)) {
    return Object.hasOwn(RUN_ATTRIBUTES, attribute)
      ? undefined
      : `${written} does not exist. $run has ${quoteList(Object.keys(RUN_ATTRIBUTES))}. For a literal $, write $$.`;
  }
  const definition = model.catalog.of(node);
  if (definition.inputs.asTables)
    return `${written} cannot stand in ${definition.title}. Each entering pipe is a table: write ${source}.${attribute}.`;
  const pipes = model.pipes.flatMap(({ to, kind, name }) => (to === node.id && kind !== 'after' ? name : []));
  if (pipes.includes(source)) return undefined;
  const offered = (definition.ownSources?.(node) ?? []).filter(
    (each) => each.source === source && (each.within ?? setting) === setting,
  );
  const own = offered.find((each) => each.attribute === attribute) ?? offered[0];
  if (own?.isSet && (!own.isOnlyAttribute || attribute === own.attribute)) return undefined;
  if (own?.remedy) return `${written} reads no pipe. ${own.remedy} For a literal $, write $$.`;
  return `${written} reads a pipe "${source}", which does not enter this node (entering: ${quoteList(pipes)}). For a literal $, write $$.`;
}

function checkExpression(path: FieldPath, source: string, report: Report): void {
  try {
    jsonata(source);
  } catch (error) {
    report(path, `This is not valid JSONata: ${messageOf(error)}.`);
  }
}

function checkReplacesBelow(node: ModelNode, model: Model, report: Report): void {
  for (const other of nodesBelow(node.id, model)) {
    const write = writeOf(other, model);
    if (write?.effect !== 'replace' || write.takesNewRowsAlone) continue;
    report(
      ['incremental'],
      `incremental gives only new rows, and "${other.id}" would replace the whole table with them. Give it a key, or use append or merge.`,
    );
  }
}
