import { catalog } from '@penstock/connectors';
import {
  checkModelSize,
  decodeModelFile,
  describeProblem,
  formatCount,
  formatModelFile,
  leaveOut,
  type ModelSlot,
  messageOf,
  parseWrittenJson,
  plural,
  validateModel,
} from '@penstock/model';
import { api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { chooseLeftOut, exportedValues, isWorthALook } from '../credentials/ExportChoices.tsx';
import { isDrawable } from '../document/shape.ts';
import { currentDocument } from '../document/store.ts';
import { Message } from '../messages/Message.tsx';
import { importOpenApi, isOpenApi } from '../start/start.ts';
import { ask, chooseFiles, download, toast } from '../ui/index.ts';
import { createModel } from './library.ts';

const MOST_LINES = 20;

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul className="lines">
      {[...new Set(lines.slice(0, MOST_LINES))].map((line) => (
        <li key={line}>
          <Message text={line} inert />
        </li>
      ))}
      {lines.length > MOST_LINES && <li>and {formatCount(lines.length - MOST_LINES)} more</li>}
    </ul>
  );
}

/** Asks first where something is, or may be, a credential. */
export async function exportModel(): Promise<void> {
  const document = currentDocument();
  const name = `${
    document.name
      ?.toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? 'model'
  }.json`;
  const values = exportedValues(document);
  const save = (leftOut: ModelSlot[], action?: { label: string; onSelect(): void }) => {
    download(new Blob([formatModelFile(leaveOut(document, leftOut), catalog)], { type: 'application/json' }), name);
    const message =
      leftOut.length > 0
        ? `Exported, with ${plural(leftOut.length, 'value')} left to fill in.`
        : `Exported. Run it with: penstock run ${name}`;
    toast(message, { tone: 'success', topic: 'export', ...(action && { action }) });
  };
  const choose = async () => {
    const leftOut = await chooseLeftOut(values, name);
    if (leftOut) save(leftOut);
  };
  if (values.some(isWorthALook)) await choose();
  else save([], values.length > 0 ? { label: 'Leave values out…', onSelect: choose } : undefined);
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
  const document = parseWrittenJson(text);
  // A credential to fill in is what an export leaves on purpose, so it is no reason to doubt the file.
  const { problems } = validateModel(document, catalog);
  const unfilled = problems
    .filter(({ code }) => code === 'unfilled')
    .map(({ nodeId, message }) => (nodeId === undefined ? message : `${nodeId}: ${message}`));
  const errors = problems
    .filter(({ severity, code }) => severity === 'error' && code !== 'unfilled')
    .map(describeProblem);
  const canOpen = isDrawable(document);
  const isWanted =
    errors.length === 0 ||
    (await ask({
      title: `${file.name} is not a valid model`,
      message: canOpen ? 'You can import it as it is, and mend it here.' : 'Nothing was imported.',
      details: <Lines lines={errors} />,
      action: canOpen ? 'Import anyway' : undefined,
    }));
  if (isWanted && canOpen) reportImport(file, [...(await createModel(document)), ...unfilled]);
}

async function textOfFile(file: File): Promise<string> {
  checkModelSize(file.size);
  return decodeModelFile(new Uint8Array(await file.arrayBuffer()));
}

const isBruinProject = ({ name }: File): boolean => /^\.?bruin\.ya?ml$/i.test(name);

async function importAsset(file: File, asset: string, chosenProject: File | undefined): Promise<void> {
  const { importBruinAsset } = await import('@penstock/connectors/importers/bruin');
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
