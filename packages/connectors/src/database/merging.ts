import { field, type Report } from '@penstock/model';
import * as z from 'zod';

// What files and tables share.

export const partialField = field(
  z.boolean().default(false),
  'Partial rows',
  'In a merge, keys that a row never had keep their stored values.',
  { advanced: true },
);

export function checkMerge(node: { mode?: string | undefined; key: string[]; partial: boolean }, report: Report): void {
  if (node.mode === 'merge' && node.key.length === 0)
    report(['key'], 'A merge needs a key: the columns that tell which row to update.');
  if (node.partial && node.mode !== 'merge')
    report(['partial'], 'Only a merge can keep stored values. Set mode to merge.');
}
