import { catalog } from '@penstock/connectors';
import { type ModelDocument, type Problem, upstreamOf, validateModel } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';

/** The errors that stand in a request's way. For a preview, only those in what it reads. */
export function blockersOf(document: ModelDocument, { mode, preview }: RunRequest): Problem[] {
  const errors = validateModel(document, catalog).problems.filter(({ severity }) => severity === 'error');
  if (mode !== 'preview') return errors;
  const { pipes = [] } = document;
  const read = preview?.target === undefined ? undefined : upstreamOf(preview.target, pipes).add(preview.target);
  return errors.filter(({ nodeId, nodeIds, pipeIndex }) => {
    const owner = pipeIndex === undefined ? nodeId : pipes[pipeIndex]?.to;
    return (owner === undefined ? (nodeIds ?? []) : [owner]).some((id) => read?.has(id) ?? true);
  });
}
