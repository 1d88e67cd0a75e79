import { defaultNodes } from './defaults.ts';
import { InvalidError } from './errors.ts';
import { isJsonObject, type JsonObject } from './json.ts';
import type { ModelDocument } from './model.ts';
import { quoteList } from './words.ts';

const objectIn = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

export const environmentNames = ({ environments }: { environments?: unknown }): string[] =>
  Object.keys(objectIn(environments));

/** The name that an environment's progress is kept under. It is empty for runs without one. */
export function progressName(document: unknown, environment: string | undefined): string {
  if (environment === undefined) return '';
  const { progress } = objectIn(objectIn(objectIn(document).environments)[environment]);
  return typeof progress === 'string' ? progress : environment;
}

/** What a model's runs and marks are kept under. */
export function progressKey(model: { identity: string; document?: unknown }, environment: string | undefined): string {
  const name = progressName(model.document, environment);
  return name === '' ? model.identity : `${model.identity}#${name}`;
}

/** What the environment that a run or recording names is called now. */
export function currentName(document: unknown, former: string | undefined): string | undefined {
  const names = environmentNames(objectIn(document));
  if (former === undefined || names.includes(former)) return former;
  return names.find((name) => progressName(document, name) === former) ?? former;
}

/** The connections that a model names, which an environment may swap for others. */
export function connectionNames(document: ModelDocument): string[] {
  const nodes = Array.isArray(document.nodes) ? document.nodes : [];
  const names = [...defaultNodes(document), ...nodes, document.onFailure].map((user) => objectIn(user).connection);
  return [...new Set(names.filter((name) => typeof name === 'string'))];
}

export function unknownEnvironment(document: { environments?: unknown }, name: string): string | undefined {
  const names = environmentNames(document);
  if (names.includes(name)) return undefined;
  return `The model has no environment "${name}". ${names.length > 0 ? `It has ${quoteList(names)}.` : 'Add it to "environments".'}`;
}

/** The model as it runs in an environment, or without a name in none: with those parameters and connections. */
export function inEnvironment(document: ModelDocument, name: string | undefined): ModelDocument {
  const problem = name !== undefined && unknownEnvironment(document, name);
  if (problem) throw new InvalidError(problem, { field: 'environment' });
  if (document.environments === undefined) return document;
  const { environments, schedule: _schedule, ...model } = document;
  if (name === undefined) return model;
  const { params, connections } = objectIn(environments[name]);
  const swaps = new Map<unknown, unknown>(Object.entries(objectIn(connections)));
  const swapped = <User>(user: User): User =>
    isJsonObject(user) && swaps.has(user.connection) ? { ...user, connection: swaps.get(user.connection) } : user;
  const { defaults, nodes, onFailure } = model;
  return {
    ...model,
    ...(isJsonObject(params) && { params: { ...model.params, ...params } }),
    ...(isJsonObject(defaults) && {
      defaults: Object.fromEntries(Object.entries(defaults).map(([type, settings]) => [type, swapped(settings)])),
    }),
    ...(onFailure && { onFailure: swapped(onFailure) }),
    nodes: Array.isArray(nodes) ? nodes.map(swapped) : nodes,
  };
}
