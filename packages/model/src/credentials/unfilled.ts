import { InvalidError } from '../errors.ts';
import { type JsonObject, stringifyJson } from '../json.ts';
import type { Model } from '../model.ts';
import { valueAt } from '../paths.ts';
import { expressionsOf } from '../templates.ts';
import { type Problem, reporter } from '../validation/problem.ts';
import { type ModelSlot, paramNameAt, slotsOfModel } from './document.ts';
import { UNFILLED } from './rule.ts';
import { replaceSlots, type Slot } from './slots.ts';
import { schemeOf } from './values.ts';

/** A copy with a placeholder in each of the slots, for whoever opens it to fill in. */
export const leaveOut = <T>(target: T, slots: readonly Slot[]): T =>
  replaceSlots(target, slots, ({ value }) => schemeOf(value) + UNFILLED);

const paramMessage = (name: string): string =>
  `The value of parameter ${name} was left out as a credential. Put it in place of ${UNFILLED}, or give it to the run.`;

const isSent = ({ path, part }: ModelSlot, model: Model): boolean =>
  part !== 'headers' ||
  valueAt(model.nodes[Number(path[1])] as JsonObject, [...path.slice(2, -1), 'enabled'].join('.')) !== false;

/** An error for each credential that was left out and is not filled in yet. */
export function unfilledProblems(model: Model): Problem[] {
  const problems: Problem[] = [];
  for (const slot of slotsOfModel(model, model.catalog)) {
    const { nodeId, part, path, place, value } = slot;
    if (!value.includes(UNFILLED) || part === 'text' || !isSent(slot, model)) continue;
    const message =
      part === 'params'
        ? paramMessage(paramNameAt(path))
        : `A credential was left out: ${place}. Put it in place of ${UNFILLED}, or use a connection that has it.`;
    if (nodeId === undefined) reporter(problems, 'model')(path, message);
    else reporter(problems, `node "${nodeId}"`, { nodeId })(path.slice(2), message);
  }
  // The placeholder reads as plain words, so here it may stand where the rule finds no credential.
  for (const node of model.nodes) {
    const report = reporter(problems, `node "${node.id}"`, { nodeId: node.id });
    for (const [path, source] of expressionsOf(node, model.catalog)) {
      if (source.includes(UNFILLED))
        report(path, `A credential was left out of an expression. Put it in place of ${UNFILLED}.`);
    }
  }
  return problems.map((problem) => ({ ...problem, code: 'unfilled' }));
}

/** A run may be given a parameter that the model lacks, so this is checked once the run's own are known. */
export function refuseUnfilledParams(params: JsonObject): void {
  const name = Object.keys(params).find((one) => stringifyJson(params[one]).includes(UNFILLED));
  if (name !== undefined) throw new InvalidError(paramMessage(name), { field: 'params' });
}
