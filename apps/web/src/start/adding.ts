import { catalog } from '@penstock/connectors';
import { isCurl } from '@penstock/connectors/importers/curl';
import {
  canonicalJson,
  type JsonObject,
  type ModelDocument,
  type NodeDocument,
  type Reference,
  rewriteNode,
  withoutInherited,
} from '@penstock/model';
import { asPipeName, freeName } from '../document/names.ts';
import { addNode, freeNodeId, freePosition, type Point } from '../document/nodes.ts';
import { patched } from '../document/values.ts';

export const isStartText = (text: string): boolean => isCurl(text) || /^\s*https?:\/\/\S+\s*$/i.test(text);

export const isOpenApi = (text: string): boolean =>
  /(?:^|[{,]\s*)["']?(?:openapi|swagger)["']?\s*:\s*["']?\d/m.test(text);

/** A name from the last word of a URL's path that says what it holds, else from its host. */
export function nameFromUrl(url: string): string {
  const { pathname = '', hostname = '' } = URL.canParse(url) ? new URL(url) : {};
  const words = [...hostname.split('.').slice(0, -1), ...pathname.split('/').map((step) => step.replace(/\..*/, ''))];
  // A step with digits is a version, an id or a token, and a token must not become a name.
  const word = words.findLast(
    (step) => /^[a-z][a-z_-]{1,23}$/i.test(step) && !/^(api|www|index|rest|list|all)$/i.test(step),
  );
  return word ? asPipeName(word) : 'source';
}

/**
 * Adds a node under a free id, with the parameters that it reads. One that the model already has with another value
 * gets a new name, so that the node is not pointed at another API.
 */
export function addImported(
  document: ModelDocument,
  imported: { node: NodeDocument; params?: JsonObject | undefined },
  place: Point,
): { document: ModelDocument; id: string } {
  const params = new Map(Object.entries(document.params ?? {}));
  const names = new Map<string, string>();
  for (const [wanted, value] of Object.entries(imported.params ?? {})) {
    const others = [...params].filter(([, held]) => canonicalJson(held) !== canonicalJson(value));
    const name = freeName(
      wanted,
      others.map(([taken]) => taken),
    );
    names.set(wanted, name);
    params.set(name, value);
  }
  const renamed = (read: Reference) =>
    read.source === 'params' ? { ...read, attribute: names.get(read.attribute) ?? read.attribute } : read;
  const id = freeNodeId(document, imported.node.id);
  const node = { ...rewriteNode(imported.node, catalog, renamed), id, position: freePosition(document, place) };
  return {
    id,
    document: patched(
      addNode(document, withoutInherited(document, node)),
      params.size > 0 ? { params: Object.fromEntries(params) } : {},
    ),
  };
}

/** Where a node goes that was dropped nowhere: in the column of the sources. */
export function sourceColumn({ nodes }: ModelDocument): Point {
  const places = nodes.flatMap(({ position }) => position ?? []);
  return places.toSorted((a, b) => a.x - b.x || a.y - b.y)[0] ?? { x: 0, y: 0 };
}
