import type { Resolve } from '@penstock/model';
import { valueAt } from '@penstock/model';
import type { RunContext } from '../run/context.ts';

/** Where a node's rows really go, and what is there now. */
export interface Place {
  address: string;
  /** It has to be made, so it holds no row of an earlier run. */
  isMissing?: boolean;
  /** Differs for a table that was made anew. */
  instance?: string | undefined;
  isEmpty?(): Promise<boolean>;
  /** Where the rows name their files: whether one of those that earlier runs wrote is still there. */
  hasAnyOf?(files: string[]): Promise<boolean>;
}

/** Parameters count by their values. Any other reference counts by its column, so that a pipe may be renamed. */
export const paramsOnly =
  ({ params }: Pick<RunContext, 'params'>): Resolve =>
  ({ source, attribute }) =>
    source === 'params' ? (valueAt(params, attribute) ?? '') : `{${encodeURIComponent(attribute)}}`;
