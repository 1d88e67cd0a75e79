import { type Bytes, type Json, type PenstockError, parseJson, shorten } from '@penstock/model';
import type { Steps } from '../../context.ts';
import * as B from '../../staging/bytes.ts';
import type { PartWriter } from '../../staging/part.ts';
import { IN_MEMORY_BYTES } from '../../staging/window.ts';
import { type Found, missingPath, type RootPath, stepsAfter } from '../root-path.ts';
import { Cursor } from './cursor.ts';
import type { Layout } from './layout.ts';
import { checkDepth, commaOr, skipSpace, Unexpected } from './lexer.ts';

/** Where a value lies in the document. */
export type Span = [start: number, end: number];

/** What a walk finds out too late, and the next walk of the same document knows from its start. */
export interface Lessons {
  isLines: boolean;
  /** By the offset of a list or object, the offset of the child that the path goes on in. */
  choices: Map<number, number>;
}

export interface WalkOptions {
  path: RootPath;
  limit: number;
  lessons: Lessons;
  layout: Layout;
  /** Stands in for a list of rows in the envelope. */
  standIn(list: Span, first: Span | undefined, last: Span | undefined): Json;
}

const MOST_KEYS_LISTED = 1000;
/** Cursors, totals and errors are small, and are kept wherever they come. */
const SMALL_VALUE_BYTES = 16 * 1024;

/** One pass over a JSON document or JSON Lines that stages the rows at a path, and keeps what lies around them. */
export class Walk {
  /** The document with stand-ins for its rows; undefined for JSON Lines. */
  envelope: Json | undefined;
  /** Parts of the document are not in the envelope at all. */
  hasGaps = false;
  /** The lessons have changed, so these rows are not the right ones. */
  mustRepeat = false;
  missing: PenstockError | undefined;
  private readonly cursor: Cursor;
  private readonly stageRow: (bytes: Buffer, at: number) => number;
  private rowDepth = 0;
  private keptBytes = 0;

  constructor(
    bytes: Bytes,
    private readonly writer: PartWriter,
    private readonly options: WalkOptions,
  ) {
    this.cursor = new Cursor(bytes);
    this.stageRow = (window, at) => options.layout.stage(window, at, this.rowDepth, this.cursor.isLast);
  }

  *run(): Steps {
    const { cursor } = this;
    const { path, lessons } = this.options;
    let start = 0;
    try {
      for (let first = cursor.peek(); first !== B.END && !this.isFull; first = cursor.peek()) {
        start = cursor.offset;
        if (lessons.isLines && path.steps === undefined && !this.isAtListOfRows()) this.row(0);
        else this.envelope = yield* this.value(path.steps, 0, !lessons.isLines);
        if (this.isFull || !this.isAtAnotherLine()) break;
        const wasMisread = !lessons.isLines && first !== B.OPEN_OBJECT;
        lessons.isLines = true;
        this.mustRepeat ||= wasMisread;
        if (wasMisread) return;
        if (cursor.shouldPause) yield;
      }
    } catch (error) {
      throw error instanceof Unexpected ? cursor.explain(error, lessons.isLines ? start : undefined) : error;
    }
    if (lessons.isLines) this.envelope = undefined;
  }

  /** A path that leads nowhere must not put a whole large document into the envelope. */
  private get hasRoom(): boolean {
    return this.keptBytes <= 2 * IN_MEMORY_BYTES;
  }

  private get isFull(): boolean {
    return this.writer.rowCount >= this.options.limit;
  }

  /** A line such as [1, "a"] is one row, but a line of objects is a batch of them. */
  private isAtListOfRows(): boolean {
    const { cursor } = this;
    if (cursor.peek() !== B.OPEN_LIST || this.options.layout.takesLists) return false;
    let next: number | undefined;
    cursor.take((bytes, at) => {
      next = bytes[skipSpace(bytes, at + 1)];
      if (next === undefined) throw new Unexpected(bytes.length, 'a value');
      return at;
    });
    return next === B.OPEN_OBJECT || next === B.CLOSE_LIST;
  }

  private isAtAnotherLine(): boolean {
    const { cursor } = this;
    cursor.take((bytes, from) => {
      let at = from;
      while (bytes[at] === B.SPACE || bytes[at] === B.TAB) at++;
      const isEnd = at === bytes.length && cursor.isLast;
      if (isEnd || bytes[at] === B.LF || bytes[at] === B.CR) return at;
      throw new Unexpected(at, 'the end of the document or of the line');
    });
    return cursor.peek() !== B.END;
  }

  private row(depth: number): Span {
    const { cursor } = this;
    cursor.peek();
    this.rowDepth = depth;
    const start = cursor.take(this.stageRow);
    return [cursor.base + start, cursor.offset];
  }

  /** Moves to the next member of a list or object, or past its end and gives false. */
  private hasNext(closing: number, isFirst: boolean): boolean {
    const { cursor } = this;
    if (this.isFull) return false;
    if (isFirst) cursor.at++;
    const next = cursor.peek();
    if (next !== closing && !isFirst && next !== B.COMMA) throw new Unexpected(cursor.at, commaOr(closing));
    if (next === closing || !isFirst) cursor.at++;
    if (next !== closing) cursor.peek();
    return next !== closing;
  }

  /** Stages the rows at `steps` from the next value, and gives that value for the envelope if `keep`. */
  private *value(steps: string | undefined, depth: number, keep: boolean): Steps<Json> {
    const { cursor } = this;
    const first = cursor.peek();
    const isContainer = first === B.OPEN_LIST || first === B.OPEN_OBJECT;
    if (isContainer) checkDepth(depth + 1);
    if (steps === undefined && first === B.OPEN_LIST) return yield* this.rows(depth + 1, keep);
    if (steps === undefined && first !== B.LETTER_N) {
      const [start] = this.row(depth);
      return keep ? parseJson(cursor.textFrom(start - cursor.base)) : null;
    }
    if (steps !== undefined && isContainer) return yield* this.container(steps, depth + 1, keep);
    const text = cursor.textFrom(cursor.takeValue(depth));
    const isEmpty = steps === undefined || (text === 'null' && stepsAfter(steps, '*') !== false);
    if (!isEmpty) this.miss(steps, { value: shorten(text, 80) });
    return parseJson(text);
  }

  private *rows(depth: number, keep: boolean): Steps<Json> {
    const { cursor } = this;
    const start = cursor.offset;
    let first: Span | undefined;
    let last: Span | undefined;
    this.options.layout.startList();
    while (this.hasNext(B.CLOSE_LIST, !first)) {
      last = this.row(depth);
      first ??= last;
      if (cursor.shouldPause) yield;
    }
    return keep ? this.options.standIn([start, cursor.offset], first, last) : null;
  }

  /** Walks a list or object. With `steps` false it only checks one that is off the path and too large to hold. */
  private *container(steps: string | false, depth: number, keep: boolean): Steps<Json> {
    const { cursor } = this;
    const { choices } = this.options.lessons;
    const offset = cursor.offset;
    const isList = cursor.peek() === B.OPEN_LIST;
    const afterStar = steps !== false && stepsAfter(steps, '*');
    const keepsChildren = keep && afterStar === false && steps !== false;
    const index = isList && steps ? /^-?\d+(?=\.|$)/.exec(steps)?.[0] : undefined;
    const members: [string, Json][] = [];
    const keys: string[] = [];
    const offsets: number[] = [];
    let entered: string | undefined;
    let count = 0;
    this.hasGaps ||= keep && !keepsChildren;

    for (; this.hasNext(isList ? B.CLOSE_LIST : B.CLOSE_OBJECT, count === 0); count++) {
      const key = isList ? (index ?? '') : cursor.takeKey();
      if (!isList && keys.length < MOST_KEYS_LISTED) keys.push(key);
      cursor.peek();
      if (index?.startsWith('-')) offsets.push(cursor.offset);
      let rest = afterStar;
      if (afterStar !== false && !isList) this.options.layout.stager.setKey(key);
      if (afterStar === undefined && !isList && cursor.peek() === B.LETTER_N) this.options.layout.stageNull();
      if (afterStar === false && steps !== false) {
        const chosen = choices.get(offset);
        const isMeant = chosen === undefined ? !isList || Number(index) === count : chosen === cursor.offset;
        rest = isMeant && stepsAfter(steps, key);
        // Of keys that all match, the longest wins, and of a repeated key the last.
        if (rest !== false && key.length < (entered?.length ?? 0)) rest = false;
        if (rest !== false && entered !== undefined) this.choose(offset, cursor.offset);
        if (rest !== false) entered = key;
      }
      const keepsChild = keepsChildren && (this.hasRoom || count < MOST_KEYS_LISTED);
      const child = yield* rest === false ? this.offPath(depth, keepsChild) : this.value(rest, depth, keepsChild);
      if (keepsChild) members.push([key, child]);
      if (cursor.shouldPause) yield;
    }

    if (steps !== false && afterStar === false && entered === undefined && !this.isFull) {
      const fromEnd = offsets.at(Number(index));
      if (fromEnd !== undefined) this.choose(offset, fromEnd);
      else this.miss(steps, isList ? { length: count } : { keys });
    }
    return isList ? members.map(([, child]) => child) : Object.fromEntries(members);
  }

  private *offPath(depth: number, keep: boolean): Steps<Json> {
    const { cursor } = this;
    const first = cursor.peek();
    const isContainer = first === B.OPEN_LIST || first === B.OPEN_OBJECT;
    const start = cursor.takeValue(depth, isContainer ? IN_MEMORY_BYTES : undefined);
    if (start >= 0) {
      if (keep) this.keptBytes += cursor.at - start;
      return keep && (this.hasRoom || cursor.at - start < SMALL_VALUE_BYTES) ? parseJson(cursor.textFrom(start)) : null;
    }
    checkDepth(depth + 1);
    return yield* this.container(false, depth + 1, keep);
  }

  private choose(container: number, child: number): void {
    this.options.lessons.choices.set(container, child);
    this.mustRepeat = true;
  }

  private miss(rest: string, found: Found): void {
    if (!this.options.path.optional) this.missing ??= missingPath(this.options.path, rest, found);
  }
}
