import type { NodeReport, RunReport } from '@penstock/model';
import { refusedRows } from '@penstock/model';

/** How many rows of a run did not get through, by why. */
export function openRows({ nodes }: RunReport) {
  const sum = (count: (node: NodeReport) => number) => nodes.reduce((total, node) => total + count(node), 0);
  return {
    refused: sum(refusedRows),
    doubtful: sum(({ doubtfulRows }) => doubtfulRows),
    withheld: sum(({ withheldRows = 0 }) => withheldRows),
  };
}

/** It has more to do than to send open rows. */
export const hasWorkLeft = ({ status, nodes }: RunReport): boolean =>
  status !== 'partial' || nodes.some(({ incomplete }) => incomplete);

export const hasSyncDoubts = ({ nodes }: RunReport): boolean =>
  nodes.some(({ plan, doubtfulRows }) => plan && doubtfulRows > 0);
