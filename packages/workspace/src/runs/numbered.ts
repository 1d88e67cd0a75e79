import { listFolder } from '../atomic.ts';

/** The numbers of a folder's `lease-N`, `journal-N` or `sheet-N` entries, lowest first. */
export async function numbersIn(folder: string, kind: 'lease' | 'journal' | 'sheet'): Promise<number[]> {
  const pattern = new RegExp(`^${kind}-(\\d+)$`);
  const numbers = (await listFolder(folder)).map((name) => Number(pattern.exec(name)?.[1]));
  return numbers.filter(Number.isInteger).sort((a, b) => a - b);
}
