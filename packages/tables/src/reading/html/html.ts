import { type Bytes, formatBytes, LIMITS, messageOf, PenstockError, plural } from '@penstock/model';
import { selectAll } from 'css-select';
import { type AnyNode, type Document, type Element, isTag } from 'domhandler';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { type Context, once } from '../../context.ts';
import { type Content, type PageSettings, wholeText } from '../content.ts';
import { stageGrid } from '../grid.ts';
import { settleMarks } from '../marks.ts';
import { withoutTotals } from '../totals.ts';
import { gridOf } from './table.ts';

/** A selector needs the whole page as a tree, which takes dozens of times the room of its text. */
const LARGEST_PAGE = 32 * 1024 * 1024;

function parsePage(bytes: Bytes): Document {
  if (bytes.size > LARGEST_PAGE) {
    throw new PenstockError(
      `The page has ${formatBytes(bytes.size)}, and the limit for HTML is ${formatBytes(LARGEST_PAGE)}. Ask for fewer rows at a time, or for CSV.`,
    );
  }
  let depth = 0;
  const treeAdapter: typeof adapter = {
    ...adapter,
    // Parsing slows with the square of the depth. Unclosed tags nest, so pages get more room than JSON does.
    onItemPush() {
      if (++depth > 8 * LIMITS.nesting)
        throw new PenstockError(`The page is nested deeper than the limit of ${8 * LIMITS.nesting} levels.`);
    },
    onItemPop: () => void depth--,
  };
  return parse(wholeText(bytes), { treeAdapter, scriptingEnabled: false });
}

function select(selector: string, within: AnyNode): Element[] {
  try {
    return selectAll<AnyNode, Element>(selector, within);
  } catch (error) {
    throw new PenstockError(`The \`selector\` "${selector}" is no CSS selector: ${messageOf(error)}.`, {
      field: 'selector',
    });
  }
}

/** A selector may find the table, something round it, or a part of it such as its body. */
function tableAt(element: Element): Element | undefined {
  if (element.name === 'table') return element;
  const [inner] = select('table', element);
  if (inner) return inner;
  for (let { parent } = element; parent && isTag(parent); parent = parent.parent)
    if (parent.name === 'table') return parent;
  return undefined;
}

/** A selector by the table's id or first class, if it has one that needs no escapes. */
function selectorOf({ attribs }: Element): string[] {
  const name = attribs.id ?? attribs.class?.trim().split(/\s+/)[0] ?? '';
  return /^[a-z_][\w-]*$/i.test(name) ? [attribs.id ? `#${name}` : `table.${name}`] : [];
}

function findTable(page: Document, selector: string | undefined): Element {
  for (const element of select(selector ?? 'table', page)) {
    const table = tableAt(element);
    if (table) return table;
  }
  const tables = select('table', page);
  if (tables.length === 0) {
    const [title] = select('title', page).map(({ firstChild }) =>
      firstChild && 'data' in firstChild ? firstChild.data : '',
    );
    throw new PenstockError(
      `The page${title?.trim() ? ` "${title.trim().slice(0, 80)}"` : ''} has no table${selector ? ` for \`selector\` "${selector}"` : ''}. ` +
        'Check the URL and the sign-in. If a script draws the table, look for the request that fetches its data.',
      { field: 'selector' },
    );
  }
  const choices = [...new Set(tables.flatMap(selectorOf))].slice(0, 4);
  throw new PenstockError(
    `The \`selector\` "${selector}" finds no table. The page has ${plural(tables.length, 'table')}${choices.length > 0 ? `, such as ${choices.join(', ')}` : ''}.`,
    {
      field: 'selector',
      fixes: [
        ...choices.map((choice) => ({ label: `Read ${choice}`, set: { selector: choice } })),
        { label: 'Read the first table', set: { selector: null } },
      ],
    },
  );
}

export function readHtml(bytes: Bytes, settings: PageSettings, context: Context): Content {
  const grid = once(() => gridOf(findTable(parsePage(bytes), settings.selector), bytes.size, settings));
  const read = async (limit: number) => settleMarks(await stageGrid(grid(), limit, settings, context), settings);
  return { read: withoutTotals(read, settings, context) };
}
