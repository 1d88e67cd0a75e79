import { catalog } from '@penstock/connectors';
import { defaultNodes, defaultsOf, type FieldPath, type NodeDocument, plural } from '@penstock/model';
import { Layers2, Trash2, Ungroup } from 'lucide-react';
import { useRef } from 'react';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { COMMANDS } from '../../commands/commands.ts';
import { stopSharing, takersOf, updateDefaults } from '../../document/defaults.ts';
import { edit, select, useDocument } from '../../document/store.ts';
import { type FieldProblem, ReferenceContext, SpecForm, specOf } from '../../form/index.ts';
import { useRunningDocument } from '../../navigation/environment.ts';
import { NodeIcon } from '../../nodes/looks.tsx';
import { scopeOf } from '../../references/scope.ts';
import { Button, Menu } from '../../ui/index.ts';
import { ConnectionField } from '../fields/ConnectionField.tsx';
import { tabsOf } from '../tabs.ts';
import './defaults.css';

interface DefaultsProps {
  problems: FieldProblem[];
  revealed: FieldPath | undefined;
}

function OfType({ settings, ...form }: DefaultsProps & { settings: NodeDocument }) {
  const document = useDocument((state) => state.document);
  const { type, title, schema } = catalog.of(settings);
  const { params = {} } = useRunningDocument();
  const ids = document.nodes.filter((node) => node.type === type).map(({ id }) => id);
  // A field that is emptied while it is typed in must not vanish.
  const shown = useRef(new Set<string>()).current;
  for (const name of Object.keys(settings)) if (name !== 'id') shown.add(name);
  const tagAt = ([, , step, inner]: FieldPath) => {
    const name = String(step);
    if (inner !== undefined || !(name in settings)) return null;
    const removing = (operation: Parameters<typeof edit>[0]) => () => {
      shown.delete(name);
      edit(operation);
    };
    const takers = plural(takersOf(document, type, name).length, 'node');
    return (
      <Menu
        trigger={
          <button
            type="button"
            className="sharing-tag"
            data-source="inherited"
            aria-label={`${takers}: ${specOf(schema).properties?.[name]?.title}`}
          >
            <Layers2 aria-hidden />
            {takers}
          </button>
        }
        items={[
          {
            label: 'Stop sharing: write it into each node',
            icon: Ungroup,
            onSelect: removing((now) => stopSharing(now, type, name)),
          },
          {
            label: 'Remove it from these nodes',
            icon: Trash2,
            danger: true,
            onSelect: removing((now) => updateDefaults(now, type, { [name]: undefined })),
          },
        ]}
      />
    );
  };
  return (
    <section className="stack type-defaults" aria-label={title}>
      <div className="row">
        <NodeIcon type={type} />
        <h3 className="grow">{title}</h3>
        <Button size="small" disabled={ids.length === 0} onClick={() => select({ nodes: ids })}>
          Select {plural(ids.length, 'node')}
        </Button>
      </div>
      <ReferenceContext value={scopeOf({ inputs: [], params })}>
        {' '}
        <SpecForm
          schema={schema}
          value={settings}
          path={['defaults', type]}
          only={tabsOf(type).flatMap(({ fields }) => fields.filter((name) => shown.has(name)))}
          owner={{}}
          {...form}
          tagAt={tagAt}
          override={(props) => (props.spec.widget === 'connection' ? <ConnectionField {...props} /> : undefined)}
          onChange={(_, changes) => edit((now) => updateDefaults(now, type, changes))}
        />
      </ReferenceContext>
    </section>
  );
}

/** What the nodes of each type share. */
export function DefaultsTab(props: DefaultsProps) {
  const defaults = useDocument(({ document }) => document.defaults);
  // A type stays in view when its last default is emptied.
  const shown = useRef(new Set<string>()).current;
  for (const { type } of defaultNodes({ defaults })) if (catalog.find({ type })) shown.add(type);
  return (
    <div className="stack">
      <p className="muted">
        A default is a setting that all nodes of a type take, unless they have their own. To make one, press{' '}
        <Layers2 className="in-text" role="img" aria-label="Share" /> beside a node's setting.
      </p>
      <div className="row">
        <CommandButton command={COMMANDS.shareSettings} text="Find what the nodes share" variant="default" />
      </div>
      {[...shown].map((type) => (
        <OfType key={type} settings={{ ...defaultsOf({ defaults }, type), id: '', type }} {...props} />
      ))}
    </div>
  );
}
