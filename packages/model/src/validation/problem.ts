import type { FieldPath } from '../nodes/hinted.ts';

export interface Problem {
  severity: 'error' | 'warning';
  /** The id of the node that it is in, if it is in one. */
  nodeId?: string;
  /** For one in a default, the nodes that it shows in. */
  nodeIds?: string[];
  /** The index of the pipe that it is in, if it is in one. */
  pipeIndex?: number;
  /** The field, within that node or pipe, or else within the model. */
  path: FieldPath;
  /** The node or pipe and the field, in words. */
  place: string;
  message: string;
}

/** Records a problem in one node, one pipe or the model itself. */
export type Report = (path: FieldPath, message: string, severity?: Problem['severity']) => void;

export function formatPath(path: FieldPath): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}

export function reporter(
  problems: Problem[],
  owner: string,
  where: Pick<Problem, 'nodeId' | 'pipeIndex'> = {},
): Report {
  return (path, message, severity = 'error') => {
    const place = path.length ? `${owner}, ${formatPath(path)}` : owner;
    problems.push({ severity, ...where, path, place, message });
  };
}

export const describeProblem = ({ place, message }: Problem): string => `${place}: ${message}`;
