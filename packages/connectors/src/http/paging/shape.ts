import { isJsonObject, type Json, PenstockError, quoted, shorten } from '@penstock/model';
import type { Page } from '@penstock/tables';
import { envelopeOf, isOnlyReport } from '../evidence/envelope.ts';
import { failureByContrast, outcomesOf } from '../evidence/failure.ts';

interface Shape {
  /** What holds the rows. */
  kind: 'a list' | 'an object' | 'nothing';
  format: Page['format'];
  columns: string[];
  /** What the top of the document says in words. */
  message: string;
  outcomes: Map<string, Json>;
}

const REMEDY = 'To judge such replies yourself, set check; to ask again, set retryIf.';

/** Finds an error that was sent in place of a page, by its not looking like the first one. */
export class Shapes {
  private first: Page | undefined;
  private firstShape: Shape | undefined;

  constructor(private readonly rootPath: string | undefined) {}

  async check(page: Page): Promise<void> {
    if (page.format === undefined) return;
    // Most requests have one page, and need no shape.
    if (this.first) this.firstShape = await this.shapeOf(this.first);
    this.first = this.firstShape ? undefined : page;
    const before = this.firstShape;
    if (!before) return;
    const shape = await this.shapeOf(page);
    const document = await page.envelope();
    const isReport =
      shape.message !== '' && shape.message !== before.message && isJsonObject(document) && isOnlyReport(document);
    // One row may come bare, as a line of JSON Lines does, or XML that was turned into JSON.
    const known = shape.columns.filter((name) => before.columns.includes(name)).length;
    const isLikeRow = known > 0 && known * 2 >= shape.columns.length;
    const hasRows = (await page.part()).rowCount > 0;
    const said = hasRows ? undefined : failureByContrast(before.outcomes, shape.outcomes);
    if (said !== undefined) {
      throw new PenstockError(
        `The page has no rows and reports another outcome than the first, so it is taken for an error: ${quoted(said)}. ${REMEDY}`,
        { code: 'reply-rejected', field: 'check' },
      );
    }
    const isOther = shape.format !== before.format || (before.kind === 'a list' && shape.kind === 'an object');
    const lacksPlace = before.kind !== 'nothing' && shape.kind === 'nothing';
    if (hasRows ? isLikeRow || !(isOther || (isReport && shape.kind !== 'a list')) : !(isReport && lacksPlace)) return;
    const start = shorten((await page.text()).slice(0, 600).replace(/\s+/g, ' '), 300);
    throw new PenstockError(
      `The page is not shaped like those before it, so it is taken for an error: ${quoted(start)}. ${REMEDY}`,
      { code: 'reply-rejected', field: 'check' },
    );
  }

  private async shapeOf(page: Page): Promise<Shape> {
    const document = await page.envelope();
    const holder = envelopeOf(document, this.rootPath).holders.at(-1);
    const place = holder && this.rootPath ? holder.leadsOn : (document ?? []);
    const isOfMany = page.format === 'xml' || this.rootPath?.includes('*');
    const kind = place === undefined ? 'nothing' : Array.isArray(place) || isOfMany ? 'a list' : 'an object';
    const members = isJsonObject(document) ? Object.entries(document) : [];
    const [, message = ''] =
      members.find(([key, value]) => /message|msg|detail|reason/i.test(key) && typeof value === 'string') ?? [];
    return {
      kind,
      message: String(message),
      outcomes: outcomesOf(document, this.rootPath),
      format: page.format,
      columns: (await page.part()).columns.map(({ name }) => name),
    };
  }
}
