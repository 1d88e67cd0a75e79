import type { Bytes } from '@penstock/model';
import type { Job, StoredFile } from '../combining/stored-file.ts';
import type { Context } from '../context.ts';
import type { Content, PageSettings, Reader } from '../reading/content.ts';
import type { Export } from '../writing/export.ts';
import type { Lines } from '../writing/lines.ts';

export type ShapeSetting = 'layout' | 'columnsPath' | 'keyColumn';

/** Gives each sheet that the settings name. */
type SheetReader = (
  bytes: Bytes,
  settings: PageSettings,
  context: Context,
) => AsyncGenerator<{ name: string; hasSiblings: boolean; content: Content }>;

interface Common {
  /** Of the files that it reads and writes, without the dot. Each also serves as a URL's #suffix. */
  extensions: string[];
  /** Of files that it reads, but whose name alone does not make an exporter write it. */
  readsExtensions?: string[];
  /** The first labels what it writes. One is known by its subtype, with or without `x-`, and as a suffix such as `+json`. */
  mediaTypes: string[];
  /** Which of these settings its reader heeds. The others are refused. */
  shapeSettings?: ShapeSetting[];
  /** A format that is written has one of these two. */
  lines?(rows: Export): Promise<Lines>;
  write?(rows: Export): Promise<void>;
  /** Opens a stored file for an append or a merge. */
  combine?(job: Job): Promise<StoredFile>;
}

/** Code that few runs need is imported inside the function that uses it, which keeps the start quick. */
export type FormatDefinition = Common &
  (
    | { kind: 'text'; read: Reader }
    | { kind: 'binary' /** Matches its first bytes, as Latin-1. */; magic: RegExp; read: Reader }
    | { kind: 'workbook'; readSheets: SheetReader }
  );
