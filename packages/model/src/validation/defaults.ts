import { OWN_FIELDS, whereWritten } from '../defaults.ts';
import { isJsonObject, type JsonObject } from '../json.ts';
import type { Catalog } from '../nodes/catalog.ts';
import type { NodeDocument } from '../nodes/definition.ts';
import { quoteList } from '../words.ts';
import { formatPath, type Problem, type Report } from './problem.ts';
import { checkShape } from './shape.ts';

/** Checks each default by itself, so that a slip shows also where no node takes it. */
export function checkDefaults(defaults: Record<string, JsonObject>, catalog: Catalog, report: Report): void {
  for (const [type, settings] of Object.entries(defaults)) {
    const within: Report = (path, message) => report(['defaults', type, ...path], message);
    const schema = catalog.find({ type })?.schema;
    if (!schema) {
      const types = catalog.definitions.map((definition) => definition.type);
      within([], `There is no node type "${type}". The types are ${quoteList(types, types.length)}.`);
      continue;
    }
    const shared = Object.entries(settings).filter(([name]) => !OWN_FIELDS.includes(name));
    for (const name of OWN_FIELDS.filter((own) => Object.hasOwn(settings, own)))
      within([name], `Each node has its own ${name}, so that cannot be a default.`);
    checkShape(schema.partial(), Object.fromEntries(shared), within);
  }
}

/** Moves each problem of a resolved node to where its value is written. One in a default is then told once. */
export function locateProblems(problems: Problem[], document: unknown): Problem[] {
  if (!isJsonObject(document) || document.defaults === undefined || !Array.isArray(document.nodes)) return problems;
  const nodes = document.nodes.filter(isJsonObject) as NodeDocument[];
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const located = new Map<Problem | string, Problem>();
  for (const problem of problems) {
    const node = problem.nodeId === undefined ? undefined : byId.get(problem.nodeId);
    const origin = node && whereWritten(document, node, problem.path);
    if (node && origin?.from === 'node' && origin.path.length > 0) {
      located.set(problem, { ...problem, path: origin.path, place: `node "${node.id}", ${formatPath(origin.path)}` });
      continue;
    }
    const path = node && origin?.from === 'defaults' ? ['defaults', node.type, ...origin.path] : problem.path;
    if (path[0] !== 'defaults' || (node && origin?.from === 'node')) {
      located.set(problem, problem);
      continue;
    }
    const { nodeId: _nodeId, ...rest } = problem;
    const key = `${formatPath(path)} ${problem.message}`;
    const nodeIds = [...(located.get(key)?.nodeIds ?? []), ...(node ? [node.id] : [])];
    const isOfSome = nodeIds.length > 0 && nodeIds.length < nodes.filter(({ type }) => type === path[1]).length;
    const place = `model, ${formatPath(path)}${isOfSome ? ` (in ${quoteList(nodeIds)})` : ''}`;
    located.set(key, { ...rest, path, place, nodeIds });
  }
  return [...located.values()];
}
