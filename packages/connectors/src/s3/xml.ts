import { type Bytes, PenstockError } from '@penstock/model';
import { parseXml, type XmlListener } from '@penstock/tables/xml';

export interface Element {
  name: string;
  text: string;
  children: Element[];
}

/** The root of a small document, or undefined if it is no XML. Unlike the XML format, it leaves all text as it is. */
export function rootOf(bytes: Bytes): Element | undefined {
  const document: Element = { name: '', text: '', children: [] };
  const open = [document];
  const listener: XmlListener = {
    open(name) {
      const element = { name, text: '', children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    text(text) {
      (open.at(-1) ?? document).text += text;
    },
    close: () => open.pop(),
  };
  try {
    Array.from(parseXml(bytes, listener));
    return document.children[0];
  } catch (error) {
    if (error instanceof PenstockError) return undefined;
    throw error;
  }
}

export const childText = (element: Element | undefined, name: string): string | undefined =>
  element?.children.find((child) => child.name === name)?.text;

export const escapeXml = (text: string): string => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
