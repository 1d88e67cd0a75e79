import { catalog } from '@penstock/connectors';
import { canBeDrawn, canonicalJson, describeProblem, type ModelDocument, validateModel } from '@penstock/model';

export const isDrawable = (value: unknown): value is ModelDocument => canBeDrawn(value, catalog);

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
