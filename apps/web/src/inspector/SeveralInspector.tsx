import { catalog } from '@penstock/connectors';
import { canonicalJson, type NodeDocument, plural, shorten, stringifyJson } from '@penstock/model';
import { Ellipsis } from 'lucide-react';
import { useState } from 'react';
import { menuItem } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { canBeShared } from '../document/defaults.ts';
import { changeNodes } from '../document/nodes.ts';
import { edit } from '../document/store.ts';
import { patched } from '../document/values.ts';
import { type ControlProps, Field, SpecForm } from '../form/index.ts';
import { NodeIcon } from '../nodes/looks.tsx';
import { problemsOfNode, useProblemStore } from '../problems/store.ts';
import { typesOf } from '../schema/spec.ts';
import { IconButton, Menu, Select } from '../ui/index.ts';
import { useSharedSettings } from './defaults/useSharedSettings.tsx';
import { ConnectionField } from './fields/ConnectionField.tsx';
import { Head, InspectorTabs } from './parts.tsx';
import { tabsOf } from './tabs.ts';

type Nodes = [NodeDocument, ...NodeDocument[]];

/** An empty control would stand for one of the values, or wipe out parts of them all, so one is picked first. */
function PickOne({ spec, path, nodes }: ControlProps & { nodes: Nodes }) {
  const name = String(path[0]);
  const groups = new Map<string, NodeDocument[]>();
  for (const node of nodes) {
    const key = canonicalJson(node[name] ?? null);
    groups.set(key, [...(groups.get(key) ?? []), node]);
  }
  const options = [...groups].map(([key, [node, ...more]]) => {
    const value = node?.[name] ?? spec.default;
    const holders = `${node?.id}${more.length > 0 ? ` and ${more.length} more` : ''}`;
    return { value: key, label: `${value === undefined ? 'Not set' : shorten(stringifyJson(value), 48)} (${holders})` };
  });
  const pick = (key: string) => {
    const value = groups.get(key)?.[0]?.[name];
    const isSelected = ({ id }: NodeDocument) => nodes.some((node) => node.id === id);
    edit((document) => changeNodes(document, (node) => (isSelected(node) ? patched(node, { [name]: value }) : node)));
  };
  return (
    <Field label={spec.title} help={spec.description} path={path}>
      {(input) => (
        <Select {...input} value="" options={[{ value: '', label: 'Pick one for all…' }, ...options]} onValue={pick} />
      )}
    </Field>
  );
}

function Together({ nodes }: { nodes: Nodes }) {
  const { type, schema } = catalog.of(nodes[0]);
  const { onPatch, differs, ...form } = useSharedSettings(nodes);
  const all = useProblemStore((state) => state.problems);
  const problems = nodes.flatMap(({ id }) => problemsOfNode(all, id)).filter(({ fromRun }) => !fromRun);
  const override = (props: ControlProps) => {
    const { spec, path } = props;
    const isTyped =
      !spec.enum && !spec.widget && typesOf(spec).some((kind) => ['string', 'number', 'integer'].includes(kind));
    if (path.length === 1 && differs(String(path[0])) && !isTyped) return <PickOne {...props} nodes={nodes} />;
    return spec.widget === 'connection' ? <ConnectionField {...props} /> : undefined;
  };
  const tabs = tabsOf(type)
    .map((tab) => ({ ...tab, fields: tab.fields.filter((name) => canBeShared(type, name)) }))
    .filter(({ fields }) => fields.length > 0)
    .map(({ id, label, fields }) => ({
      id,
      label,
      problems: problems.filter(({ path }) => fields.includes(String(path[0]))),
      content: (
        <SpecForm
          {...form}
          {...{ schema, problems, override }}
          only={fields}
          onChange={(_, changes) => onPatch(changes)}
        />
      ),
    }));
  if (tabs.length === 0) return <p className="inspector-body muted">These nodes have no settings to share.</p>;
  return <InspectorTabs label="Node settings" tabs={tabs} />;
}

/** The settings of several nodes, edited together, one type at a time. */
export function SeveralInspector({ nodes }: { nodes: Nodes }) {
  const [wanted, setWanted] = useState('');
  const types = catalog.definitions.filter(({ type }) => nodes.some((node) => node.type === type));
  const { type } = types.find((definition) => definition.type === wanted) ?? types[0] ?? nodes[0];
  const ofType = (one: string) => nodes.filter((node) => node.type === one) as Nodes;
  const options = types.map((one) => ({ value: one.type, label: `${ofType(one.type).length} × ${one.title}` }));
  const { runSeveral, duplicate, remove } = COMMANDS;
  const actions = (
    <Menu
      align="end"
      trigger={<IconButton icon={Ellipsis} label="Node actions" />}
      items={[runSeveral, duplicate, remove].map(menuItem)}
    />
  );
  return (
    <>
      <Head icon={<NodeIcon type={type} />} kind={`${plural(nodes.length, 'node')} selected`} actions={actions}>
        {options.length > 1 ? (
          <Select
            className="several-types"
            aria-label="Nodes to edit"
            value={type}
            options={options}
            onValue={setWanted}
          />
        ) : (
          <p className="inspector-title truncate">{options[0]?.label}</p>
        )}
      </Head>
      <Together key={String(ofType(type).map(({ id }) => id))} nodes={ofType(type)} />
    </>
  );
}
