import { catalog } from '@penstock/connectors';
import {
  connectionNames,
  InvalidError,
  inEnvironment,
  type JsonObject,
  type Model,
  type ModelDocument,
  paramFromText,
  requireValidModel,
} from '@penstock/model';
import { readModelSource } from '../model-source.ts';
import { printNote } from '../output.ts';

function paramsFrom(pairs: string[], { params }: Model): JsonObject {
  const entries = pairs.map((pair) => {
    const [, name, text = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    if (name === undefined) throw new InvalidError(`--param takes name=value, not "${pair}".`);
    return [name, paramFromText(text, params[name])];
  });
  return Object.fromEntries(entries);
}

/** Reads and checks a model that is about to reach its sources, and starts the sample API if it is one of them. */
export async function openModel(file: string, options: { workspace: string; env?: string; param?: string[] }) {
  const { document, connections, notes = [] } = await readModelSource(file);
  const { model } = requireValidModel(document, catalog);
  const used = connectionNames(inEnvironment(document as ModelDocument, options.env));
  const params = paramsFrom(options.param ?? [], model);
  for (const note of notes) printNote(`note: ${note}`);
  if (used.includes('sample')) await (await import('@penstock/server/sample')).provideSample(options.workspace);
  return { document, connections, model, params };
}
