import { type Bytes, isJsonObject, type Json, type PenstockError, shorten, stringifyJson } from '@penstock/model';
import { type Context, runSteps } from '../../context.ts';
import { childPath } from '../../staging/lists.ts';
import { PartWriter } from '../../staging/part.ts';
import { NESTED, TEXT } from '../../staging/tally.ts';
import { type Content, checkWholeSize, type PageSettings } from '../content.ts';
import { settleMarks } from '../marks.ts';
import { missingPath, noKey, parseRootPath, type RootPath, stepsAfter, VALUE_COLUMN } from '../root-path.ts';
import { Element } from './element.ts';
import { parseXml, type XmlListener } from './parse.ts';

/** Of a document too large for memory, an element outside the rows keeps this many children of one name. */
const MOST_KEPT = 100;

interface Frame {
  element: Element | undefined;
  /** What is left of the path: undefined at a row, false off the path or inside a row. */
  steps: string | undefined | false;
  isInRow: boolean;
  isMatched: boolean;
  childCounts?: Map<string, number>;
}

const frameOf = (element: Element | undefined, steps: Frame['steps'], isInRow: boolean): Frame => ({
  element,
  steps,
  isInRow,
  isMatched: false,
});

/** Stages the elements at a path as rows, and builds the document round them. */
class XmlRows implements XmlListener {
  readonly repeated = new Set<string>();
  document: Json = null;
  missing: PenstockError | undefined;
  private readonly frames: Frame[];
  /** The name of the element that the last * stands for. */
  private key: string | undefined;

  constructor(
    private readonly path: RootPath,
    private readonly writer: PartWriter,
    private readonly limit: number,
    private readonly keepsAll: boolean,
    private readonly keyColumn: string | undefined,
  ) {
    if (keyColumn !== undefined) writer.addColumn(keyColumn);
    this.frames = [frameOf(undefined, path.steps ?? '*', false)];
  }

  isDone(): boolean {
    return !this.keepsAll && this.writer.rowCount >= this.limit;
  }

  open(name: string, attributes: Record<string, string>): void {
    const parent = this.frames.at(-1);
    if (!parent) return;
    parent.element?.noteChild();
    const isInRow = parent.isInRow || parent.steps === undefined;
    const steps = isInRow ? false : this.stepsInto(parent, name);
    const element = new Element(name, attributes, this.keepsAll || isInRow || steps === undefined);
    this.frames.push(frameOf(element, steps, isInRow));
  }

  text(text: string): void {
    this.frames.at(-1)?.element?.addText(text);
  }

  close(): void {
    const frame = this.frames.pop();
    const parent = this.frames.at(-1);
    const element = frame?.element;
    if (!element || !parent) return;
    if (frame.steps === undefined && this.writer.rowCount < this.limit) this.stage(element);
    this.checkMatched(frame);
    if (!parent.element) {
      this.document = Object.fromEntries([[element.name, element.value()]]);
      this.checkMatched(parent);
      return;
    }
    const siblings = parent.element.members.get(element.name);
    const most = frame.steps === false ? MOST_KEPT : 2;
    if (!this.keepsAll && !frame.isInRow && siblings?.length === most) siblings.pop();
    parent.element.addWordsOf(element);
    parent.element.add(element.name, element.value());
  }

  private stepsInto(parent: Frame, name: string): Frame['steps'] {
    if (!parent.steps) return false;
    parent.childCounts ??= new Map();
    const place = parent.childCounts.get(name) ?? 0;
    parent.childCounts.set(name, place + 1);
    let rest = stepsAfter(parent.steps, '*');
    if (rest !== false) this.key = name;
    if (rest === false) {
      rest = stepsAfter(parent.steps, name);
      // No element's name is a number, so one picks among the elements of this name.
      const index = rest ? /^\d+(?=\.|$)/.exec(rest)?.[0] : undefined;
      if (rest && index) rest = Number(index) === place && stepsAfter(rest, index);
    }
    parent.isMatched ||= rest !== false;
    return rest;
  }

  /** An element with nothing in it is how XML writes an empty list. */
  private checkMatched({ steps, isMatched, childCounts, element }: Frame): void {
    if (!steps || isMatched || this.path.optional) return;
    const text = element?.text.trim();
    if (childCounts) this.missing ??= missingPath(this.path, steps, { keys: [...childCounts.keys()] });
    else if (text) this.missing ??= missingPath(this.path, steps, { value: `the text "${shorten(text, 80)}"` });
  }

  private stage(row: Element): void {
    const { writer } = this;
    const text = row.members.size === 0 ? row.value() : null;
    const cells: Json[] = [];
    if (this.keyColumn !== undefined) {
      if (this.key === undefined) throw noKey();
      cells[0] = this.key;
      writer.tallyAt(0).seen |= TEXT;
    }
    for (const [name, value] of row.entries() ?? (text === null ? [] : [[VALUE_COLUMN, text] as const])) {
      cells[writer.placeOf(name)] = value;
      this.noteRepeats(value, name);
    }
    writer.startRow((place) => cells[place] !== undefined);
    for (const [place, value] of cells.entries()) {
      writer.nextCell();
      if (typeof value === 'string') {
        if (value !== '') writer.stringCell(writer.tallyAt(place), value);
      } else if (value) {
        writer.tallyAt(place).seen |= NESTED;
        writer.output.text(stringifyJson(value));
      }
    }
    writer.endRow();
  }

  private noteRepeats(value: Json, path: string): void {
    if (Array.isArray(value)) {
      this.repeated.add(path);
      for (const item of value) this.noteRepeats(item, path);
    } else if (isJsonObject(value)) {
      for (const [name, child] of Object.entries(value)) this.noteRepeats(child, childPath(path, name));
    }
  }
}

export function readXml(bytes: Bytes, settings: PageSettings, context: Context): Content {
  async function read(limit: number, keepsAll: boolean) {
    // The root element as the one row is the whole document.
    if (!settings.rootPath?.includes('.')) checkWholeSize(bytes.size);
    const writer = new PartWriter(context, bytes.size);
    const rows = new XmlRows(parseRootPath(settings.rootPath), writer, limit, keepsAll, settings.keyColumn);
    await runSteps(parseXml(bytes, rows), context);
    const { repeated, missing, document } = rows;
    return { ...settleMarks(writer.finish(), settings, ','), repeated, missing, envelope: () => document };
  }
  return {
    read: (limit) => read(limit, 'buffer' in bytes),
    async body() {
      checkWholeSize(bytes.size);
      return (await read(0, true)).envelope();
    },
  };
}
