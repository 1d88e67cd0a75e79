import { closeSync, openSync, writeFileSync } from 'node:fs';

const WRITE_LENGTH = 1 << 16;

export const quotedCell = (text: string): string => `"${text.replaceAll('"', '""')}"`;

/** A CSV file, written synchronously: that holds a socket back, however long the rows are. */
export class Spool {
  private readonly file: number;
  private pending = '';

  constructor(path: string) {
    this.file = openSync(path, 'w');
  }

  /** An empty cell is null. */
  add(cells: string[]): void {
    this.pending += `${cells.join(',')}\n`;
    if (this.pending.length > WRITE_LENGTH) this.flush();
  }

  private flush(): void {
    const text = this.pending;
    this.pending = '';
    writeFileSync(this.file, text);
  }

  close(): void {
    try {
      this.flush();
    } finally {
      closeSync(this.file);
    }
  }
}
