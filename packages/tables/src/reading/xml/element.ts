import type { Json } from '@penstock/model';
import { localName } from './parse.ts';

const TEXT_KEY = '#text';

/** An element that is being read. */
export class Element {
  /** Attributes as @name, and children by name. */
  readonly members = new Map<string, Json[]>();
  /** Its own text, less that of its children. */
  text = '';
  /** All the text inside it, in order. */
  words = '';
  private hasChildren = false;
  private isNil = false;

  constructor(
    readonly name: string,
    attributes: Record<string, string>,
    private readonly keepsWords: boolean,
  ) {
    const names = Object.keys(attributes).filter((name) => !/^xmlns(:|$)/.test(name));
    const uses = new Map<string, number>();
    for (const name of names) uses.set(localName(name), (uses.get(localName(name)) ?? 0) + 1);
    for (const name of names) {
      const value = attributes[name] ?? '';
      if (/:nil$/.test(name) && /^(true|1)$/.test(value)) {
        this.isNil = true;
        continue;
      }
      // The prefix stays only where it tells two attributes apart.
      const isShared = uses.get(localName(name)) !== 1;
      this.add(`@${isShared ? name : localName(name)}`, value);
    }
  }

  addText(text: string): void {
    if (this.keepsWords) this.words += text;
    // The layout between a million rows is not worth keeping.
    if (!this.hasChildren || this.text !== '' || text.trim() !== '') this.text += text;
  }

  noteChild(): void {
    if (!this.hasChildren) this.text = this.text.trimStart();
    this.hasChildren = true;
  }

  addWordsOf(child: Element): void {
    if (this.keepsWords) this.words += child.name === 'br' ? '\n' : child.words;
  }

  add(name: string, value: Json): void {
    const values = this.members.get(name);
    if (values) values.push(value);
    else this.members.set(name, [value]);
  }

  /** Its members and any text beside them, with that of inline tags in its place; undefined if it has nothing but text. */
  entries(): [string, Json][] | undefined {
    if (this.members.size === 0) return undefined;
    const entries = [...this.members].map(([name, values]): [string, Json] => [
      name,
      values.length > 1 ? values : (values[0] ?? null),
    ]);
    const hasText = (this.hasChildren ? this.text.trim() : this.text) !== '';
    if (!hasText) return entries;
    return [...entries, [TEXT_KEY, this.hasChildren ? (this.words || this.text).trim() : this.text]];
  }

  value(): Json {
    const entries = this.entries();
    if (entries) return Object.fromEntries(entries);
    const isLayout = this.text.includes('\n') && this.text.trim() === '';
    return this.isNil || this.text === '' || isLayout ? null : this.text;
  }
}
