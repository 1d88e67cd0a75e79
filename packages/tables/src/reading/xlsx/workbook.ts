import { posix } from 'node:path';
import { type Bytes, PenstockError, quoteList } from '@penstock/model';
import { type Context, runSteps } from '../../context.ts';
import type { PageSettings } from '../content.ts';
import { openZip } from '../packing/zip.ts';
import { parseXml, type XmlListener } from '../xml/parse.ts';
import { type Sheet, withText } from './sheet.ts';
import { dialOf, paddingOf, unescapeText } from './values.ts';

// The parts are read here because the libraries for it empty cells such as #N/A, make 07:59:59.999 of 08:00, and
// hold the whole sheet in memory.

type Tag = Record<string, string | undefined> & { tag: string; parent: string | undefined };

/** The start tags of a small part, each with its attributes. */
async function tagsOf(bytes: Bytes | undefined, context: Context): Promise<Tag[]> {
  const tags: Tag[] = [];
  const open: string[] = [];
  const listener: XmlListener = {
    open(tag, attributes) {
      const id = Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1];
      tags.push({ ...attributes, id, tag, parent: open.at(-1) });
      open.push(tag);
    },
    close: () => open.pop(),
  };
  if (bytes) await runSteps(parseXml(bytes, listener), context);
  return tags;
}

async function sharedStrings(bytes: Bytes | undefined, context: Context): Promise<string[]> {
  const strings: string[] = [];
  const close = (tag: string, text: string) => tag === 'si' && strings.push(unescapeText(text));
  if (bytes) await runSteps(parseXml(bytes, withText({ open: () => undefined, close })), context);
  return strings;
}

interface Tab {
  name: string;
  isHidden: boolean;
  /** False for a chart, a dialog or macros. */
  hasCells: boolean;
  path: string | undefined;
}

function pickTabs(tabs: Tab[], wanted: PageSettings['sheet'], { warn }: Context): Tab[] {
  const withCells = tabs.filter(({ hasCells }) => hasCells);
  const visible = withCells.filter(({ isHidden }) => !isHidden);
  const namesOf = (some: Tab[]) => quoteList(some.map(({ name }) => name));
  const isNamed = ({ name }: Tab) => name.trim().toLowerCase() === String(wanted).trim().toLowerCase();
  if (wanted === '*' && visible.length > 0) return visible;
  let [tab] = visible;
  if (wanted !== undefined) tab = typeof wanted === 'number' ? tabs[wanted - 1] : tabs.find(isNamed);
  else if (visible.length > 1)
    warn(`Read the first of the sheets ${namesOf(visible)}; \`sheet\` picks one, or all with *.`);
  if (tab?.hasCells) return [tab];
  const fault = tab ? `The \`sheet\` "${tab.name}" is a chart` : `The workbook has no \`sheet\` "${wanted ?? 1}"`;
  throw new PenstockError(`${fault}. Its sheets with cells are ${namesOf(withCells)}.`, {
    field: 'sheet',
    fixes: visible.slice(0, 4).map(({ name }) => ({ label: `Read "${name}"`, set: { sheet: name } })),
  });
}

/** The sheets that `wanted` names, one at a time, and at least one. */
export async function* openSheets(
  workbook: Bytes,
  wanted: PageSettings['sheet'],
  context: Context,
): AsyncGenerator<Sheet & { hasSiblings: boolean }> {
  const zip = await openZip(workbook, context);
  const entries = new Map(zip.entries.map((entry) => [`/${entry.name.toLowerCase()}`, entry]));
  const part = (path = '') => entries.get(path.toLowerCase())?.extract();

  /** What a part links to. The package as a whole is "/". */
  async function linksOf(path: string) {
    const { dir, base } = posix.parse(path);
    const links = await tagsOf(await part(posix.join(dir, '_rels', `${base}.rels`)), context);
    return links.map(({ Id, Type, Target }) => ({
      id: Id,
      kind: Type?.split('/').at(-1),
      path: Target && posix.resolve(dir, Target.replaceAll('\\', '/')),
    }));
  }

  try {
    const main = (await linksOf('/')).find(({ kind }) => kind === 'officeDocument')?.path ?? '/xl/workbook.xml';
    const book = main.endsWith('.bin') ? [] : await tagsOf(await part(main), context);
    if (book[0]?.tag !== 'workbook') throw new PenstockError('This is an Office file, but no .xlsx workbook.');
    const links = await linksOf(main);
    const linked = (name: string) =>
      part(links.find(({ kind }) => kind === name)?.path ?? posix.join(posix.dirname(main), `${name}.xml`));
    const tabs = book
      .filter(({ tag }) => tag === 'sheet')
      .map(({ id, name = '', state = '' }): Tab => {
        const { kind = 'worksheet', path } = links.find((link) => id !== undefined && link.id === id) ?? {};
        return { name, isHidden: /hidden/i.test(state), hasCells: kind === 'worksheet', path };
      });
    const picked = pickTabs(tabs, wanted, context);

    const styleTags = await tagsOf(await linked('styles'), context);
    const codes = new Map(
      styleTags.filter(({ parent }) => parent === 'numFmts').map((format) => [format.numFmtId, format.formatCode]),
    );
    const shared = {
      strings: await sharedStrings(await linked('sharedStrings'), context),
      styles: styleTags
        .filter(({ parent }) => parent === 'cellXfs')
        .map(({ numFmtId: id }) => ({ dial: dialOf(Number(id), codes.get(id)), padding: paddingOf(codes.get(id)) })),
      countsFrom1904: book.some(({ date1904 }) => date1904 === '1' || date1904 === 'true'),
      awaitsCalculation: book.some(({ fullCalcOnLoad }) => fullCalcOnLoad === '1' || fullCalcOnLoad === 'true'),
      hasSiblings: picked.length > 1,
    };
    for (const { name, path } of picked) {
      const bytes = await part(path);
      if (!bytes) throw new PenstockError(`The xlsx file is damaged: the sheet "${name}" is not in it.`);
      yield { ...shared, name, bytes };
    }
  } finally {
    zip.close();
  }
}
