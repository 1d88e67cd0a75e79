import { hasIncrementalInput, isIncremental, nodesAbove, rowPipes } from '../deliveries.ts';
import type { Model } from '../model.ts';
import { isIdempotentAcrossRuns } from '../nodes/request.ts';
import type { ModelNode } from '../nodes/specs.ts';
import { referencesIn } from '../references.ts';
import { referencesOfField, templateFields } from '../templates.ts';
import type { Report } from './problem.ts';

type Writer = ModelNode<'file-exporter' | 'postgres-exporter'>;

export function checkWriter(node: Writer, model: Model, report: Report): void {
  if (!model.pipes.some(({ to, kind }) => to === node.id && kind === 'push'))
    report([], 'No rows come in. Add a push pipe from the node whose rows it should write.');
  if (node.mode === 'merge' && node.key.length === 0)
    report(['key'], 'A merge needs a key: the columns that tell which row to update.');
  if (node.partial && node.mode !== 'merge')
    report(['partial'], 'Only a merge can keep stored values. Set mode to merge.');
  if (node.type === 'file-exporter') checkFile(node, model, report);
  else checkTable(node, model, report);
}

function plainPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step === '..' && steps.length > 0) steps.pop();
    else if (step !== '' && step !== '.') steps.push(step);
  }
  return steps.join('/');
}

function checkFile(node: ModelNode<'file-exporter'>, model: Model, report: Report): void {
  if (node.key.length > 0 && node.mode !== 'merge')
    report(['key'], 'Only a merge has a key. Set mode to merge, or remove key.');
  if (node.mode === undefined && hasIncrementalInput(node.id, model)) {
    report(
      ['mode'],
      'The input is incremental, so each run brings only new rows. Set mode to append or merge to keep the earlier ones, or to replace for a file of the new rows alone.',
    );
  }
  const rival = model.nodes.find((other) => other.type === node.type && plainPath(other.path) === plainPath(node.path));
  if (rival === node || referencesIn(node.path).some(({ source }) => source !== 'params')) return;
  report(['path'], `"${rival?.id}" writes this file too. Change a path, or join the rows in a SQL node.`);
}

/** A run asks the database, and finds the spellings that only it can tell. */
function checkTable(node: ModelNode<'postgres-exporter'>, model: Model, report: Report): void {
  const plain = (table: string): string =>
    table.trim().replace(/"((?:[^"]|"")+)"|[^."]+/g, (bare, quoted?: string) => quoted ?? bare.toLowerCase());
  const before = model.nodes.slice(0, model.nodes.indexOf(node));
  const rival = before.find(
    (other) =>
      other.type === node.type &&
      other.connection === node.connection &&
      plain(other.table) === plain(node.table) &&
      (other.mode === 'replace' || node.mode === 'replace'),
  );
  if (rival) report(['table'], sharedTableProblem(rival.id));
}

export const sharedTableProblem = (rival: string): string =>
  `"${rival}" writes this table too, and a replace would delete the other's rows. Change a table, or join the rows in a SQL node.`;

export function checkSync(node: ModelNode<'http-exporter'>, model: Model, report: Report): void {
  const { sync } = node;
  if (!sync) return;
  if (node.key.length === 0) report(['key'], 'A sync needs a key: the columns that tell a changed row from a new one.');
  if (!model.pipes.some(({ to, kind }) => to === node.id && kind === 'push'))
    report([], 'No rows come in. Add a push pipe from the node whose rows it should keep in step.');
  if (sync.update === undefined && !isIdempotentAcrossRuns(node)) {
    report(
      ['sync', 'update'],
      `A changed row would get the node's own ${node.method}, which is not idempotent and may create it again. Give sync.update a request, or set it to false.`,
    );
  }
  const readsRemote = templateFields(node).some(
    (field) => field.path[0] === 'sync' && referencesOfField(field).some(({ source }) => source === 'remote'),
  );
  const hasPipe = model.pipes.some(({ to, name }) => to === node.id && name === 'remote');
  if (readsRemote && !hasPipe && node.maxLength > 1 && node.replyPath === undefined) {
    report(
      ['replyPath'],
      "$remote is each row's own result, and a batch has one reply for all. Set replyPath to where it lists the results, or maxLength to 1.",
    );
  }
}

/** New rows joined to new rows miss every pair of which one came in an earlier run. */
export function checkJoinOfNewRows({ id, query }: ModelNode<'sql'>, model: Model, report: Report): void {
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
