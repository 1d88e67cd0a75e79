import { environmentNames, isJsonObject, type JsonObject, type ModelDocument, progressName } from '@penstock/model';
import { freeName } from './names.ts';
import { patched, unlessEmpty, withHead, withKeyRenamed } from './values.ts';

export type EnvironmentPart = 'params' | 'connections';

/** In a draft it may be of any shape. */
export function overridesOf(
  { environments }: ModelDocument,
  name: string | undefined,
  part: EnvironmentPart,
): JsonObject {
  const environment: unknown = name === undefined ? undefined : environments?.[name];
  const overrides = isJsonObject(environment) ? environment[part] : undefined;
  return isJsonObject(overrides) ? overrides : {};
}

const withEnvironments = (document: ModelDocument, environments: object): ModelDocument =>
  withHead(document, { environments: unlessEmpty(environments) });

export function nextEnvironmentName(document: ModelDocument): string {
  const taken = environmentNames(document);
  return ['dev', 'prod', 'staging'].find((name) => !taken.includes(name)) ?? freeName('environment', taken);
}

/** One that was renamed may still keep its progress under this name. */
function withOwnProgress(document: ModelDocument, name: string): ModelDocument {
  const taken = environmentNames(document).flatMap((other) => (other === name ? [] : progressName(document, other)));
  return withProgress(document, name, freeName(name, taken));
}

function withProgress(document: ModelDocument, name: string, progress: string): ModelDocument {
  const environment = patched(document.environments?.[name] ?? {}, {
    progress: progress === name ? undefined : progress,
  });
  return withEnvironments(document, { ...document.environments, [name]: environment });
}

export const addEnvironment = (document: ModelDocument, name: string): ModelDocument =>
  withOwnProgress(withEnvironments(document, { ...document.environments, [name]: {} }), name);

/** A schedule that ran in it is switched off, as it would otherwise run with other settings than were meant. */
export function removeEnvironment(document: ModelDocument, name: string): ModelDocument {
  const removed = withEnvironments(document, patched(document.environments ?? {}, { [name]: undefined }));
  if (document.schedule?.environment !== name) return removed;
  return { ...removed, schedule: patched(document.schedule, { environment: undefined, enabled: false }) };
}

/** One that has run keeps its runs and marks. */
export function renameEnvironment(
  document: ModelDocument,
  name: string,
  wanted: string,
  hasRun = false,
): ModelDocument {
  const moved = withEnvironments(document, withKeyRenamed(document.environments ?? {}, name, wanted));
  const progress = progressName(document, name);
  const renamed = hasRun || progress !== name ? withProgress(moved, wanted, progress) : withOwnProgress(moved, wanted);
  if (document.schedule?.environment !== name) return renamed;
  return { ...renamed, schedule: { ...document.schedule, environment: wanted } };
}

export function setOverrides(
  document: ModelDocument,
  name: string,
  part: EnvironmentPart,
  overrides: object,
): ModelDocument {
  const environment = patched(document.environments?.[name] ?? {}, { [part]: unlessEmpty(overrides) });
  return withEnvironments(document, { ...document.environments, [name]: environment });
}

/** Changes the parameters or connections of every environment. */
export const mapOverrides = (
  document: ModelDocument,
  part: EnvironmentPart,
  change: (overrides: JsonObject) => object,
): ModelDocument =>
  environmentNames(document).reduce(
    (changed, name) => setOverrides(changed, name, part, change(overridesOf(changed, name, part))),
    document,
  );
