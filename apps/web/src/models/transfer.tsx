import {
  checkModelSize,
  decodeModelFile,
  formatCount,
  formatModelFile,
  messageOf,
  parseJson,
  replaceSlots,
  typedCredentials,
} from '@penstock/model';
import { api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { errorsOf, isDrawable } from '../document/shape.ts';
import { currentDocument } from '../document/store.ts';
import { importOpenApi, isOpenApi } from '../start/start.ts';
import { ask, chooseFiles, download, toast } from '../ui/index.ts';
import { createModel } from './library.ts';

const MOST_LINES = 20;

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul className="lines">
      {[...new Set(lines.slice(0, MOST_LINES))].map((line) => (
        <li key={line}>{line}</li>
      ))}
      {lines.length > MOST_LINES && <li>and {formatCount(lines.length - MOST_LINES)} more</li>}
    </ul>
  );
}

export function exportModel(): void {
  const credentials = typedCredentials(currentDocument());
  const document = replaceSlots(currentDocument(), credentials, () => '');
  const name = `${
    document.name
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'model'
  }.json`;
  download(new Blob([formatModelFile(document)], { type: 'application/json' }), name);
  if (credentials.length === 0) {
    toast(`Exported. Run it with: penstock run ${name}`, { tone: 'success' });
    return;
  }
  void ask({
    title: 'Exported without credentials',
    message: `These were left out of ${name}. Keep them in a connection, and the file runs as it is.`,
    details: <Lines lines={credentials.map(({ nodeId, place }) => `${nodeId ?? 'Failure webhook'}: ${place}`)} />,
  });
}

function reportImport(file: File, notes: string[]): void {
  if (notes.length === 0) toast(`Imported ${file.name}. Nothing runs until you ask.`, { tone: 'success' });
  else
    void ask({
      title: `Imported ${file.name}`,
      message: 'Nothing runs until you ask.',
      details: <Lines lines={notes} />,
    });
}

async function importModel(file: File, text: string): Promise<void> {
  const document = parseJson(text);
  const errors = errorsOf(document);
  const canOpen = isDrawable(document);
  const isWanted =
    errors.length === 0 ||
    (await ask({
      title: `${file.name} is not a valid model`,
      message: canOpen ? 'You can import it as it is, and mend it here.' : 'Nothing was imported.',
      details: <Lines lines={errors} />,
      action: canOpen ? 'Import anyway' : undefined,
    }));
  if (isWanted && canOpen) reportImport(file, await createModel(document));
}

async function textOfFile(file: File): Promise<string> {
  checkModelSize(file.size);
  return decodeModelFile(new Uint8Array(await file.arrayBuffer()));
}

const isBruinProject = ({ name }: File): boolean => /^\.?bruin\.ya?ml$/i.test(name);

async function importAsset(file: File, asset: string, chosenProject: File | undefined): Promise<void> {
  const { importBruinAsset } = await import('@penstock/model/imports/bruin');
  const project = chosenProject && (await textOfFile(chosenProject));
  const { document, connections, notes } = importBruinAsset({ asset, project });
  const existing = new Set((await api('listConnections', {})).map(({ name }) => name));
  for (const [name, settings] of Object.entries(connections)) {
    if (!existing.has(name)) await api('saveConnection', { params: { connection: name }, body: { settings } });
    notes.push(
      existing.has(name)
        ? `The connection "${name}" was there already, and is kept as it is.`
        : `Saved the connection "${name}".`,
    );
  }
  void refresh('listConnections');
  reportImport(file, [...notes, ...(await createModel(document))]);
}

/** Imports a model, a Bruin asset (with its .bruin.yml, if that is among the files) or an OpenAPI file. */
export async function importFiles(files: File[]): Promise<void> {
  const project = files.length > 1 ? files.find(isBruinProject) : undefined;
  for (const file of files.filter((each) => each !== project)) {
    try {
      const text = await textOfFile(file);
      if (!/"penstock"\s*:/.test(text) && isOpenApi(text)) await importOpenApi(file);
      else if (/\.ya?ml$/i.test(file.name)) await importAsset(file, text, project);
      else await importModel(file, text);
    } catch (error) {
      await ask({
        title: `${file.name} cannot be imported`,
        message: 'Nothing was imported.',
        details: <Lines lines={messageOf(error).split('\n')} />,
      });
    }
  }
}

export const chooseImport = async (): Promise<void> =>
  importFiles(await chooseFiles({ accept: '.json,.yml,.yaml', multiple: true }));
