import { catalog } from '@penstock/connectors';
import {
  canonicalJson,
  describeProblem,
  isJsonObject,
  type ModelDocument,
  validateModel,
  versionProblem,
} from '@penstock/model';

/** Whether a value can be drawn and edited, valid or not: its nodes have ids and types, and its pipes have ends. */
export function isDrawable(value: unknown): value is ModelDocument {
  if (versionProblem(value) || !isJsonObject(value)) return false;
  const { nodes, pipes = [], params = {}, name = '' } = value;
  if (!Array.isArray(nodes) || !Array.isArray(pipes) || !isJsonObject(params) || typeof name !== 'string') return false;
  const ids = nodes.flatMap((node) => (isJsonObject(node) && catalog.find(node) && isName(node.id) ? [node.id] : []));
  const isPipe = (pipe: unknown) =>
    isJsonObject(pipe) && isName(pipe.from) && isName(pipe.to) && typeof (pipe.name ?? '') === 'string';
  return new Set(ids).size === nodes.length && pipes.every(isPipe);
}

const isName = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** Each error of a model, with its place. */
export const errorsOf = (value: unknown): string[] =>
  validateModel(value, catalog)
    .problems.filter(({ severity }) => severity === 'error')
    .map(describeProblem);

export const isSame = (a: unknown, b: unknown): boolean => a === b || canonicalJson(a) === canonicalJson(b);

/** Where two versions of a model differ, in words. */
export function differences(mine: ModelDocument, other: ModelDocument): string[] {
  const changed = (a: object, b: object): string[] => {
    const [left, right] = [new Map(Object.entries(a)), new Map(Object.entries(b))];
    return [...new Set([...left.keys(), ...right.keys()])].filter((name) => !isSame(left.get(name), right.get(name)));
  };
  const others = new Map(other.nodes.map((node) => [node.id, node]));
  const inNodes = mine.nodes.flatMap((node) => {
    const counterpart = others.get(node.id);
    others.delete(node.id);
    if (!counterpart) return [`${node.id} (only in yours)`];
    const fields = changed(node, counterpart);
    return fields.length ? [`${node.id} (${fields.join(', ')})`] : [];
  });
  const inHead = changed({ ...mine, nodes: [] }, { ...other, nodes: [] });
  return [...inHead, ...inNodes, ...[...others.keys()].map((id) => `${id} (only in the other)`)];
}
