import { catalog } from '@penstock/connectors';
import type { FieldPath, Json, ModelDocument, NodeDocument } from '@penstock/model';
import { updateNode } from '../../document/nodes.ts';
import { isSame } from '../../document/shape.ts';
import { edit, useDocument } from '../../document/store.ts';
import { patched } from '../../document/values.ts';
import { specOf } from '../../form/index.ts';
import { listOf } from '../../form/texts.ts';
import { addsToDefault, changeEntries, isUnsetting, writtenEntries } from './lists.ts';
import { SharedEntries } from './SharedEntries.tsx';
import { SharingTag } from './SharingTag.tsx';

function withSetting(document: ModelDocument, node: NodeDocument, name: string, value: unknown): ModelDocument {
  return addsToDefault(document, node, name)
    ? changeEntries(document, node, name, (written) => [...(listOf(value) as Json[]), ...written.filter(isUnsetting)])
    : updateNode(document, node.id, { [name]: value });
}

/** What a form needs to edit nodes of one type together, or a single one, and to show what comes from the defaults. */
export function useSharedSettings(nodes: [NodeDocument, ...NodeDocument[]]) {
  const document = useDocument((state) => state.document);
  const [first] = nodes;
  const fields = specOf(catalog.of(first).schema).properties ?? {};
  const lists = Object.keys(fields).filter((name) => addsToDefault(document, first, name));
  const valueIn = (node: NodeDocument, name: string) => {
    if (!lists.includes(name)) return node[name];
    const own = writtenEntries(document, node, name).filter((entry) => !isUnsetting(entry));
    return own.length > 0 ? own : undefined;
  };
  const differs = (name: string) => nodes.some((node) => !isSame(node[name], first[name]));
  const value = patched(
    first,
    Object.fromEntries(Object.keys(fields).map((name) => [name, differs(name) ? undefined : valueIn(first, name)])),
  );
  const settingAt = ([name, inner]: FieldPath) => (inner === undefined ? String(name) : undefined);
  return {
    value,
    differs,
    onPatch: (changes: object) =>
      edit((before) => {
        let changed = before;
        for (const node of nodes)
          for (const [name, given] of Object.entries(changes)) changed = withSetting(changed, node, name, given);
        return changed;
      }),
    tagAt(path: FieldPath) {
      const name = settingAt(path);
      if (name === undefined) return null;
      if (!differs(name)) return <SharingTag nodes={nodes} name={name} label={fields[name]?.title ?? name} />;
      return (
        <span className="sharing-tag" data-source="mixed">
          differs
        </span>
      );
    },
    leadAt(path: FieldPath) {
      const name = settingAt(path);
      return name !== undefined && lists.includes(name) && <SharedEntries nodes={nodes} name={name} />;
    },
  };
}
