import { connectionNames, unknownEnvironment } from '../environments.ts';
import type { Model, ModelDocument } from '../model.ts';
import { quoteList } from '../words.ts';
import type { Report } from './problem.ts';

export function checkEnvironments(model: Model, document: ModelDocument, report: Report): void {
  const known = { params: Object.keys(model.params), connections: connectionNames(document) };
  for (const [name, environment] of Object.entries(model.environments ?? {})) {
    for (const [part, word] of [
      ['params', 'parameter'],
      ['connections', 'connection'],
    ] as const) {
      for (const key of Object.keys(environment[part]).filter((one) => !known[part].includes(one)))
        report(
          ['environments', name, part, key],
          `The model has no ${word} "${key}". It has: ${quoteList(known[part])}.`,
        );
    }
  }
  const scheduled = model.schedule?.environment;
  const problem = scheduled !== undefined && unknownEnvironment(document, scheduled);
  if (problem) report(['schedule', 'environment'], problem);
}
