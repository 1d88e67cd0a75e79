import { cp, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import {
  type ExpectedNode,
  InvalidError,
  isJsonObject,
  messageOf,
  RECORDING_VERSION,
  type RecordedSource,
  type RecordingHead,
  type RecordingSummary,
  recordingSchemas,
  stringifyJson,
} from '@penstock/model';
import { draftPathFor, listFolder, readIfPresent } from '@penstock/workspace';
import { hashParts } from '../hash.ts';
import { parseAsSpelled } from './bodies.ts';

// orders.test/
//   recording.json        the version, parameters, time and the addresses of connections
//   sources/<node>.json   what the source gave
//   expected/<node>.json  the node's rows, or what it would send

export interface Recording {
  head: RecordingHead;
  sources: RecordedSource[];
  expected: ExpectedNode[];
}

const HEAD = 'recording.json';

export const recordingFolder = (modelFile: string): string => `${modelFile.replace(/\.(json|ya?ml)$/i, '')}.test`;

export const summaryOfRecording = (folder: string, { head, expected }: Recording): RecordingSummary => ({
  folder,
  environment: head.environment,
  time: head.time,
  nodes: expected.length,
  rows: expected.reduce((sum, { rows = [] }) => sum + rows.length, 0),
});

type Schema<T> = { safeParse(value: unknown): { data?: T; error?: { issues: { path: PropertyKey[] }[] } } };

async function readPart<T>(file: string, schema: Schema<T>): Promise<T | undefined> {
  const text = await readIfPresent(file);
  if (text === undefined) return undefined;
  const damaged = (why: string) => new InvalidError(`${file} is damaged (${why}). Restore it, or record again.`);
  let value: unknown;
  try {
    value = parseAsSpelled(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw damaged(/^<{7} /m.test(text) ? 'it has a merge conflict' : messageOf(error));
  }
  if (isJsonObject(value) && Number(value.version) > RECORDING_VERSION)
    throw new InvalidError(`${file} was written by a newer Penstock. Upgrade Penstock to open it.`);
  const { data, error } = schema.safeParse(value);
  if (error) throw damaged(`at "${error.issues[0]?.path.join('.')}"`);
  return data;
}

async function readParts<T>(folder: string, schema: Schema<T>): Promise<T[]> {
  const parts: T[] = [];
  for (const name of (await listFolder(folder)).filter((each) => each.endsWith('.json')).sort()) {
    const part = await readPart(path.join(folder, name), schema);
    if (part) parts.push(part);
  }
  return parts;
}

export async function readRecording(folder: string): Promise<Recording | undefined> {
  const head = await readPart(path.join(folder, HEAD), recordingSchemas.head);
  if (!head) return undefined;
  const sources = await readParts(path.join(folder, 'sources'), recordingSchemas.source);
  return { head, sources, expected: await readParts(path.join(folder, 'expected'), recordingSchemas.expected) };
}

const LONGEST_LINE = 1000;

/** Indented, but with each row of a table or a body on one line, so that a changed row is one changed line. */
function format(value: unknown, indent = '', isData = false): string {
  const inner = `${indent}  `;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
  if (Array.isArray(value)) {
    const lines = value.map((item) => {
      const line = isData ? stringifyJson(item) : undefined;
      return line !== undefined && line.length <= LONGEST_LINE ? line : format(item, inner, isData);
    });
    return block('[', lines, ']');
  }
  if (!isJsonObject(value)) return stringifyJson(value);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  const holdsData = (name: string): boolean => isData || ['json', 'rows', 'columns'].includes(name);
  return block(
    '{',
    fields.map(([name, item]) => `${JSON.stringify(name)}: ${format(item, inner, holdsData(name))}`),
    '}',
  );
}

const formatPart = (part: object): string => `${format(part)}\n`;

/** Safe on every file system, also one that ignores case or reserves names. */
function fileNameOf(id: string): string {
  const isPlain = /^[a-z\d_-]{1,60}$/.test(id) && !/^(con|prn|aux|nul|com\d|lpt\d)$/.test(id);
  const hash = Buffer.from(hashParts(id), 'base64url').toString('hex').slice(0, 8);
  return isPlain ? `${id}.json` : `${id.replace(/[^\w-]/g, '_').slice(0, 60)}-${hash}.json`;
}

/** Its parts are replaced only once all are written. Other files in the folder stay. */
export async function writeRecording(folder: string, { head, ...groups }: Partial<Recording>): Promise<void> {
  const draft = draftPathFor(folder);
  try {
    for (const [group, parts] of Object.entries(groups)) {
      await mkdir(path.join(draft, group), { recursive: true });
      for (const part of parts) await writeFile(path.join(draft, group, fileNameOf(part.node)), formatPart(part));
    }
    if (head) await writeFile(path.join(draft, HEAD), formatPart(head));
    await mkdir(folder, { recursive: true });
    for (const group of Object.keys(groups)) {
      for (const name of (await listFolder(path.join(folder, group))).filter((each) => !each.endsWith('.json')))
        await cp(path.join(folder, group, name), path.join(draft, group, name), { recursive: true });
    }
    for (const name of [...(head ? [HEAD] : []), ...Object.keys(groups)]) {
      await rm(path.join(folder, name), { recursive: true, force: true });
      await rename(path.join(draft, name), path.join(folder, name));
    }
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
}

/** Recording replaces whole folders, which must then be those of a recording. */
export async function refuseForeignFolder(folder: string): Promise<void> {
  const names = await listFolder(folder);
  if (!names.includes(HEAD) && (names.includes('sources') || names.includes('expected')))
    throw new InvalidError(`${folder} has no ${HEAD}, so its files may not be Penstock's. Move or delete it.`);
}
