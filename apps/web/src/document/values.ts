/** A copy with the given fields changed. An undefined one is left out, as it is in a file. */
export function patched<Value extends object>(value: Value, changes: object): Value {
  return Object.fromEntries(Object.entries({ ...value, ...changes }).filter(([, item]) => item !== undefined)) as Value;
}

export const unlessEmpty = <Value extends object>(value: Value): Value | undefined =>
  Object.keys(value).length > 0 ? value : undefined;

export const withKeyRenamed = <Value extends object>(value: Value, key: string, wanted: string): Value =>
  Object.fromEntries(Object.entries(value).map(([name, item]) => [name === key ? wanted : name, item])) as Value;

/** Changes settings of a model. A new one goes before the nodes, where a reader of the file looks for it. */
export function withHead<Document extends { nodes: unknown; pipes?: unknown }>(
  document: Document,
  changes: object,
): Document {
  if (Object.keys(changes).every((name) => name in document)) return patched(document, changes);
  const head = patched(document, { nodes: undefined, pipes: undefined, ...changes });
  return patched(head, { nodes: document.nodes, pipes: document.pipes });
}
