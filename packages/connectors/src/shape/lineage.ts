import {
  downstreamOf,
  isIncremental,
  type Model,
  type ModelNode,
  nodesAbove,
  type Report,
  rowPipes,
  writeOf,
} from '@penstock/model';
import { isAmong, sameName } from './step.ts';
import { columnsRead, definitionOf, isOn, pipesRead, type Step } from './steps.ts';

/** The column that becomes this one unchanged, unless a step makes or rewrites it. */
export function columnBefore(steps: Step[], column: string): string | undefined {
  let name: string | undefined = column;
  for (const step of steps.filter(isOn).reverse()) {
    const after: string = name;
    const { nameAfter, gives } = definitionOf(step);
    const renamed = columnsRead(step).find((old) => !sameName(old, after) && nameAfter?.(step, old) === after);
    const stays = !isAmong(gives?.(step) ?? [], after) && (!nameAfter || sameName(nameAfter(step, after) ?? '', after));
    name = renamed ?? (stays ? after : undefined);
    if (name === undefined) return undefined;
  }
  return name;
}

/** An incremental source gives only its new rows, so a lookup in it would miss those that came in earlier runs. */
export function checkLookupsInNewRows(id: string, steps: Step[], model: Model, report: Report): void {
  const pipes = rowPipes(model);
  const entering = pipes.filter(({ to }) => to === id);
  const sourcesOf = (from: string | undefined): ModelNode[] =>
    [...model.nodes.filter((node) => node.id === from), ...nodesAbove(from ?? '', model, pipes)].filter(isIncremental);
  const own = sourcesOf(entering.find(({ kind }) => kind === 'push')?.from);
  for (const [place, step] of steps.entries()) {
    for (const pipe of isOn(step) ? pipesRead(step) : []) {
      const sources = sourcesOf(entering.find(({ name }) => name === pipe)?.from);
      const other = sources.find((source) => !own.includes(source));
      if (!other) continue;
      // Each new row of the other table still meets all of these.
      const keepsPairs = step.step === 'join' && step.keep === 'matched' && own.length === 0;
      if (step.step === 'append' || keepsPairs) own.push(...sources);
      else if (own[0]) {
        report(
          ['steps', place],
          `"${own[0].id}" and "${other.id}" are both incremental, so a new row of one would not find an old row of the other. Remove incremental from the one that is looked up.`,
        );
      } else {
        report(
          ['steps', place],
          `"${other.id}" is incremental, so a row would not find its old rows. Remove incremental from it.`,
        );
      }
    }
  }
}

const OWN_ID = /^(_?id|uuid|guid)$/i;

/** Below an incremental source, a step that weighs rows against each other does not see those of earlier runs. */
export function checkComparisonsInNewRows(id: string, steps: Step[], model: Model, report: Report): void {
  const pipes = rowPipes(model);
  const source = nodesAbove(id, model, pipes).find(isIncremental);
  if (!source) return;
  const below = downstreamOf(id, pipes);
  const writes = model.nodes.flatMap((node) => (below.has(node.id) && writeOf(node, model)) || []);
  for (const [place, step] of steps.entries()) {
    const seesAll = (key: string[]): boolean => {
      const isOwn = source.key?.every((name) => isAmong(key, name)) ?? key.some((name) => OWN_ID.test(name));
      // A destination that keeps one row for each key is given the old rows of that key too.
      const isInKey = (name: string) => isAmong(key, columnBefore(steps.slice(place + 1), name) ?? name);
      return isOwn || (writes.length > 0 && writes.every((write) => write.key?.every(isInKey)));
    };
    if (!isOn(step) || (definitionOf(step).compares?.(step) ?? []).every(seesAll)) continue;
    report(
      ['steps', place],
      `"${source.id}" is incremental, so step ${place + 1} (${step.step}) sees only the new rows of each run. To have it see all rows, remove incremental from "${source.id}".`,
      'warning',
    );
  }
}
