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
  /** For those that a front end treats apart: a setting that is missing, and a credential that an export left out. */
  code?: 'required' | 'unfilled';
}

/** Records a problem in one node, one pipe or the model itself. */
export type Report = (path: FieldPath, message: string, severity?: Problem['severity'], code?: Problem['code']) => void;

export function formatPath(path: FieldPath): string {
  return path.map((step, index) => (typeof step === 'number' ? `[${step}]` : index ? `.${step}` : step)).join('');
}

export function reporter(
  problems: Problem[],
  owner: string,
  where: Pick<Problem, 'nodeId' | 'pipeIndex'> = {},
): Report {
  return (path, message, severity = 'error', code) => {
    const place = path.length ? `${owner}, ${formatPath(path)}` : owner;
    problems.push({ severity, ...where, path, place, message, ...(code && { code }) });
  };
}

export const describeProblem = ({ place, message }: Problem): string => `${place}: ${message}`;
