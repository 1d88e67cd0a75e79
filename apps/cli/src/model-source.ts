import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import {
  type ConnectionDocument,
  checkModelSize,
  codeOf,
  decodeModelFile,
  InvalidError,
  messageOf,
  parseModelFile,
} from '@penstock/model';

export interface ModelSource {
  /** Not validated yet. */
  document: unknown;
  connections?: Record<string, ConnectionDocument>;
  notes?: string[];
}

/** Reads a model file, or a Bruin asset with the nearest .bruin.yml above it. */
export async function readModelSource(file: string): Promise<ModelSource> {
  try {
    if (!/\.ya?ml$/i.test(file)) return { document: parseModelFile(readWithinLimit(file)) };
    const { importBruinAsset } = await import('@penstock/connectors/importers/bruin');
    const project = nearestProject(path.dirname(path.resolve(file)));
    return importBruinAsset({
      asset: decodeModelFile(readWithinLimit(file)),
      project: project && decodeModelFile(readWithinLimit(project)),
      variables: process.env,
    });
  } catch (cause) {
    const reason = { ENOENT: 'There is no such file.', EISDIR: 'This is a folder, not a model file.' }[
      codeOf(cause) ?? ''
    ];
    throw new InvalidError(`${file}: ${reason ?? messageOf(cause)}`, { cause });
  }
}

function readWithinLimit(file: string): Uint8Array {
  checkModelSize(statSync(file).size);
  return readFileSync(file);
}

function nearestProject(folder: string): string | undefined {
  const file = path.join(folder, '.bruin.yml');
  if (existsSync(file)) return file;
  return path.dirname(folder) === folder ? undefined : nearestProject(path.dirname(folder));
}
