import { existsSync } from 'node:fs';
import { readFile, utimes } from 'node:fs/promises';
import path from 'node:path';
import { type ModelDocument, parseModelFile } from '@penstock/model';
import { listFolder, type ModelStore, requireDraft } from '@penstock/workspace';
import { EXAMPLES_DIR } from './installation.ts';

const OPENING_EXAMPLE = 'orders';

interface Example {
  key: string;
  document: ModelDocument;
}

/** The example that a new workspace opens on comes first. */
export async function readExamples(): Promise<Example[]> {
  const names = (await listFolder(EXAMPLES_DIR)).filter((name) => name.endsWith('.json'));
  const examples = await Promise.all(
    names.sort().map(async (name) => ({
      key: path.basename(name, '.json'),
      document: requireDraft(parseModelFile(await readFile(path.join(EXAMPLES_DIR, name)))),
    })),
  );
  return examples.sort((one, other) => Number(other.key === OPENING_EXAMPLE) - Number(one.key === OPENING_EXAMPLE));
}

/** Gives a workspace that has never had models the examples that run without any set-up. */
export async function seedExamples(models: ModelStore): Promise<void> {
  if (existsSync(models.dir)) return;
  const examples = await readExamples();
  const runnable = examples.filter(({ document }) =>
    document.nodes.every(({ connection = 'sample' }) => connection === 'sample'),
  );
  const now = Date.now();
  for (const [place, { key, document }] of runnable.entries()) {
    await models.create(document, 'Penstock', key);
    // Models are listed last changed first, and files that are written within one tick of the clock would tie.
    const changedAt = new Date(now - (place + 1) * 1000);
    await utimes(path.join(models.dir, `${key}.json`), changedAt, changedAt);
  }
}
