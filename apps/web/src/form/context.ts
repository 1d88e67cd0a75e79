import type { FieldPath, Problem } from '@penstock/model';
import { createContext, type ReactNode, useContext } from 'react';
import { type ControlProps, startsWith } from '../schema/spec.ts';

export type FieldProblem = Pick<Problem, 'path' | 'message'> & Partial<Pick<Problem, 'severity'>>;

export interface FormSettings {
  /** For a form on the open model: its node, or with no id the model itself. */
  owner?: { nodeId?: string };
  problems?: readonly FieldProblem[];
  /** Values to suggest for the field at a path. */
  choicesAt?(path: FieldPath): readonly string[] | undefined;
  /** A whole field to show in place of the usual one. */
  override?(props: ControlProps): ReactNode | undefined;
  /** Shown at the end of the label of the field at a path. */
  tagAt?(path: FieldPath): ReactNode;
  /** Shown above the inputs of the group at a path. */
  leadAt?(path: FieldPath): ReactNode;
  /** What to show below the settings of a group. */
  footerAt?(path: FieldPath): ReactNode;
  /** A key of a record got another name. */
  onRename?(from: FieldPath, to: FieldPath): void;
  /** A field to bring into view, even if it is folded away. */
  revealed?: FieldPath;
}

export const FormContext = createContext<FormSettings>({});

/** The problems of a field, and unless `exact` of all that is in it. */
export function useProblems(path: FieldPath | undefined, exact = false): FieldProblem[] {
  const { problems = [] } = useContext(FormContext);
  if (!path) return [];
  return problems.filter(
    (problem) => startsWith(problem.path, path) && (!exact || problem.path.length === path.length),
  );
}

export const hasError = (problems: readonly FieldProblem[]): boolean =>
  problems.some(({ severity }) => severity !== 'warning');

export const useChoices = (path: FieldPath): readonly string[] => useContext(FormContext).choicesAt?.(path) ?? [];

export interface Offer {
  source: string;
  /** Missing where the source's columns are not known yet. */
  attribute?: string;
  detail: string;
  /** The one setting in which it can be read, if not in all. */
  within?: string;
  /** Finds its columns out. */
  load?(): void;
}

/** What references can read in the node that is being edited. */
export interface ReferenceScope {
  offers: Offer[];
  /** What a template gives for the first row, as far as that is known. */
  resolve(template: string, path: FieldPath): { text?: string; note?: string; failed?: boolean };
  /** The name of the pipe that brings a node's rows here, made if need be; or nothing if there can be none. */
  pipeFrom(nodeId: string): string | undefined;
}

export const ReferenceContext = createContext<ReferenceScope | undefined>(undefined);
