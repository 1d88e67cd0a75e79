import type { Bytes } from '@penstock/model';
import type { Context } from '../../context.ts';
import type { Content, PageSettings } from '../content.ts';
import { stageGrid } from '../grid.ts';
import { withoutTotals } from '../totals.ts';
import { gridOf } from './sheet.ts';
import { openSheets } from './workbook.ts';

/** Each sheet that the settings name. */
export async function* readSheets(
  bytes: Bytes,
  settings: PageSettings,
  context: Context,
): AsyncGenerator<{ name: string; hasSiblings: boolean; content: Content }> {
  for await (const sheet of openSheets(bytes, settings.sheet, context)) {
    const read = (limit: number) => stageGrid(gridOf(sheet), limit, settings, context);
    yield {
      name: sheet.name,
      hasSiblings: sheet.hasSiblings,
      content: { read: withoutTotals(read, settings, context) },
    };
  }
}
