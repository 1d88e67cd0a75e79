import { type Bytes, PenstockError, quoteList } from '@penstock/model';
import picomatch from 'picomatch';

export interface Entry {
  name: string;
  /** Unpacked. */
  size: number;
  extract(): Promise<Bytes>;
}

/** An open zip or tar. */
export interface Archive {
  kind: 'zip' | 'tar';
  entries: Entry[];
  close(): void;
}

/** Folders, and what macOS and Windows slip in. */
const NOT_DATA = /\/$|^__MACOSX\/|(^|\/)(\.DS_Store|Thumbs\.db|\._[^/]*)$/;

export const isData = (name: string): boolean => !NOT_DATA.test(name);

/** A glob for each kind of file, or else each name. */
function choicesAmong(names: string[]): string[] {
  const byExtension = new Map<string, string>();
  for (const name of names) {
    const extension = /\.\w+(\.gz)?$/.exec(name)?.[0];
    byExtension.set(extension ?? name, byExtension.has(extension ?? name) ? `*${extension}` : name);
  }
  return [...byExtension.values()].slice(0, 4);
}

/** The only file, or those that `glob` matches, in order of name. */
export function pickEntries({ kind, entries }: Archive, glob: string | undefined): Entry[] {
  if (glob === undefined && entries.length === 1) return entries;
  if (entries.length === 0) throw new PenstockError(`The ${kind} holds no files.`);
  if (glob !== undefined) {
    const isMatch = picomatch(glob.replace(/\\?([()|])/g, '\\$1'), { dot: true, basename: !glob.includes('/') });
    const tests = [(name: string) => name === glob, (name: string) => name.endsWith(`/${glob}`), isMatch];
    const picked = tests.map((test) => entries.filter(({ name }) => test(name))).find(({ length }) => length > 0);
    if (picked?.length === 1 || (picked && /[*?[{]/.test(glob)))
      return picked.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
    if (picked) {
      const names = picked.map(({ name }) => name);
      throw new PenstockError(
        `\`zipEntry\` "${glob}" could be any of ${quoteList(names)}. Give its folder too, or "**/${glob}" for all.`,
        {
          code: 'archive-entry',
          field: 'zipEntry',
          fixes: [{ label: 'Read all of them', set: { zipEntry: `**/${glob}` } }],
        },
      );
    }
  }
  const names = entries.map(({ name }) => name);
  throw new PenstockError(
    glob === undefined
      ? `The ${kind} holds these files: ${quoteList(names)}. Set \`zipEntry\` to the name of one, or to a glob for several.`
      : `\`zipEntry\` "${glob}" matches no file. The ${kind} holds ${quoteList(names)}.`,
    {
      code: 'archive-entry',
      field: 'zipEntry',
      fixes: choicesAmong(names).map((zipEntry) => ({ label: `Read ${zipEntry}`, set: { zipEntry } })),
    },
  );
}
