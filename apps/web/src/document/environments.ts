import { environmentNames, isJsonObject, type JsonObject, type ModelDocument } from '@penstock/model';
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

export const addEnvironment = (document: ModelDocument, name: string): ModelDocument =>
  withEnvironments(document, { ...document.environments, [name]: {} });

/** A schedule that ran in it is switched off, as it would otherwise run with other settings than were meant. */
export function removeEnvironment(document: ModelDocument, name: string): ModelDocument {
  const removed = withEnvironments(document, patched(document.environments ?? {}, { [name]: undefined }));
  if (document.schedule?.environment !== name) return removed;
  return { ...removed, schedule: patched(document.schedule, { environment: undefined, enabled: false }) };
}

export function renameEnvironment(document: ModelDocument, name: string, wanted: string): ModelDocument {
  const renamed = withEnvironments(document, withKeyRenamed(document.environments ?? {}, name, wanted));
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
