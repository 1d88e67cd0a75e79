import { catalog } from '@penstock/connectors';
import { defaultNodes, type ModelDocument, type NodeDocument, plural } from '@penstock/model';
import { makeDefault, shareCommonSettings } from '../document/defaults.ts';
import { resolvedNodes } from '../document/nodes.ts';
import { isSame } from '../document/shape.ts';
import { currentDocument, edit } from '../document/store.ts';
import { revealField } from '../navigation/navigation.ts';
import { labelAt } from '../schema/settings.ts';
import { toast } from '../ui/index.ts';

/** Makes a node's setting the default, and says how far that reaches. */
export function shareSetting(node: NodeDocument, name: string): void {
  const before = resolvedNodes(currentDocument());
  edit((document) => makeDefault(document, node, name));
  const changed = resolvedNodes(currentDocument()).filter((now, at) => !isSame(now[name], before[at]?.[name])).length;
  const effect = changed > 0 ? ` That changes ${plural(changed, 'other node')}.` : '';
  toast(`${labelAt(node, [name])} is now a default of each ${catalog.of(node).title}.${effect}`, { topic: 'defaults' });
}

export function shareAllSettings(): void {
  const before = currentDocument();
  const count = (document: ModelDocument) =>
    defaultNodes(document).flatMap(({ id, type, ...settings }) => Object.keys(settings)).length;
  edit((document) => shareCommonSettings(document));
  const found = count(currentDocument()) - count(before);
  toast(
    found > 0
      ? `${plural(found, 'setting')} moved into the defaults. Each node runs as before.`
      : 'There is no other setting that most nodes of a type share.',
  );
  revealField({ path: ['defaults'] });
}
