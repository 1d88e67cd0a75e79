import { catalog } from '@penstock/connectors';
import type { FieldPath, NodeDocument } from '@penstock/model';
import { sendsRows } from '@penstock/model';
import { Ellipsis } from 'lucide-react';
import { AuditTab } from '../audit/AuditTab.tsx';
import { CommandButton, menuItem } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { nodeIdRefusal, renameNode } from '../document/renaming.ts';
import { moveSlips } from '../document/slips.ts';
import { currentDocument, edit } from '../document/store.ts';
import { BodyField } from '../form/controls/BodyField.tsx';
import { type ControlProps, ReferenceContext, SpecForm } from '../form/index.ts';
import { NodeIcon, titleOf } from '../nodes/looks.tsx';
import { type Input, useInputs } from '../references/inputs.ts';
import { MarksList } from '../results/runs/MarksList.tsx';
import { noteRename, useNodeResult } from '../runs/store.ts';
import { StepsField } from '../steps/StepsField.tsx';
import { CommitInput, IconButton, Menu } from '../ui/index.ts';
import { AddedHeaders } from './AddedHeaders.tsx';
import { useSharedSettings } from './defaults/useSharedSettings.tsx';
import { CommitField } from './fields/CommitField.tsx';
import { ConnectionField } from './fields/ConnectionField.tsx';
import { FileField } from './fields/FileField.tsx';
import { RowsField } from './fields/RowsField.tsx';
import { SqlField } from './fields/SqlField.tsx';
import { TableField } from './fields/TableField.tsx';
import { WindowsPreview } from './fields/WindowsPreview.tsx';
import { InputsLine } from './InputsLine.tsx';
import { Head, InspectorTabs, LooseProblems, useOwnProblems } from './parts.tsx';
import { type NodeTab, tabsOf } from './tabs.ts';
import { useNodeScope } from './useNodeScope.ts';
import { useRevealedField } from './useRevealedField.ts';

const OWN_COLUMN_FIELDS = ['columns', 'timeField', 'key', 'incremental.field', 'paging.field'];
const ENCODINGS = [
  'utf-8',
  'utf-16le',
  'windows-1250',
  'windows-1251',
  'windows-1252',
  'iso-8859-15',
  'shift_jis',
  'gbk',
];

function useChoicesAt(node: NodeDocument, inputs: Input[]) {
  const own = useNodeResult(node.id)?.table?.columns;
  const driving = inputs.find(({ pipe }) => pipe.kind === 'push')?.columns;
  return (path: FieldPath) => {
    if (path[0] === 'encoding') return ENCODINGS;
    const isDestination = catalog.of(node).role === 'destination';
    const readsDriving =
      (['key', 'deleteWhen'].includes(String(path[0])) && isDestination) || (path[0] === 'carry' && path.length === 2);
    return (readsDriving ? driving : OWN_COLUMN_FIELDS.includes(path.join('.')) ? own : undefined)?.map(
      ({ name }) => name,
    );
  };
}

export function NodeInspector({ node }: { node: NodeDocument }) {
  const definition = catalog.of(node);
  const { title, schema } = definition;
  const tabs = tabsOf(node.type);
  const tabOf = (name: unknown) => tabs.find(({ fields }) => fields.includes(String(name)))?.id;
  const problems = useOwnProblems({ nodeId: node.id });
  const problemsIn = (tab: string | undefined) => problems.filter(({ path }) => tabOf(path[0]) === tab);
  const revealed = useRevealedField(tabOf);
  const inputs = useInputs(node.id);
  const scope = useNodeScope(node, inputs);
  const choicesAt = useChoicesAt(node, inputs);

  const { value, onPatch, tagAt, leadAt } = useSharedSettings([node]);
  const idRefusal = (wanted: string) => nodeIdRefusal(currentDocument(), node.id, wanted);
  const rename = (id: string) => {
    noteRename(node.id, id);
    moveSlips(node.id, id);
    edit((document) => renameNode(document, node.id, id), { nodes: [id] });
  };

  const override = (props: ControlProps) => {
    const { spec, path } = props;
    if (spec.widget === 'connection') return <ConnectionField {...props} />;
    if (spec.widget === 'body' && sendsRows(definition) && path[1] !== 'remove')
      return <BodyField {...props} unset="The rows" />;
    if (spec.widget === 'table') return <TableField {...props} node={{ ...node, ...value }} />;
    if (spec.widget === 'rows')
      return <RowsField {...props} table={{ rows: node.rows, columnNames: node.columnNames }} onPatch={onPatch} />;
    if (spec.widget === 'steps') return <StepsField key={node.id} nodeId={node.id} inputs={inputs} />;
    if (spec.widget === 'sql') return <SqlField {...props} inputs={definition.inputs.asTables ? inputs : undefined} />;
    // Uploads and downloads are of the files folder, which a node with a connection does not use.
    if (spec.widget === 'path' && !node.connection)
      return <FileField {...props} isRead={definition.role === 'source'} nodeId={node.id} />;
    return path[0] === 'id' ? (
      <CommitField {...props} refusalOf={idRefusal} onChange={(id) => rename(String(id))} />
    ) : undefined;
  };
  const contentOf = ({ id, fields }: NodeTab) => (
    <>
      <SpecForm
        schema={schema}
        value={value}
        only={fields}
        owner={{ nodeId: node.id }}
        onChange={(_, changes) => onPatch(changes)}
        {...{ problems, revealed, override, choicesAt, tagAt, leadAt }}
        footerAt={([name]) => name === 'window' && <WindowsPreview node={{ ...node, ...value }} />}
      />
      {id === 'headers' && <AddedHeaders node={node} />}
      {fields.includes('incremental') && 'incremental' in node && <MarksList nodeId={node.id} />}
    </>
  );

  const hasLabel = titleOf(node) !== node.id;
  // Marks are listed under the id that set them, so a new name for an incremental node is a label.
  const namesByLabel = hasLabel || 'incremental' in node;
  const { preview, runSelected, selectAlike, connect, keep, duplicate, remove } = COMMANDS;
  const actions = (
    <>
      <CommandButton command={preview} text="Preview" variant="default" />
      <Menu
        align="end"
        trigger={<IconButton icon={Ellipsis} label="Node actions" />}
        items={[runSelected, connect, ...(keep.when?.() ? [keep] : []), selectAlike, duplicate, remove].map(menuItem)}
      />
    </>
  );
  return (
    <ReferenceContext value={scope}>
      <Head
        icon={<NodeIcon type={node.type} settings={node} />}
        kind={hasLabel ? `${title} · ${node.id}` : title}
        actions={actions}
      >
        <CommitInput
          className="quiet"
          aria-label="Node name"
          value={titleOf(node)}
          refusalOf={namesByLabel ? undefined : idRefusal}
          onCommit={namesByLabel ? (label) => onPatch({ label: label || undefined }) : rename}
        />
      </Head>
      {definition.inputs.lookup && <InputsLine nodeId={node.id} inputs={inputs} />}
      <LooseProblems problems={problemsIn(undefined)} owner={node} onPatch={onPatch} />
      <InspectorTabs
        label="Node settings"
        tabs={[
          ...tabs.map((tab) => ({
            id: tab.id,
            label: tab.label,
            content: contentOf(tab),
            problems: problemsIn(tab.id),
          })),
          { id: 'audit', label: 'Audit', content: <AuditTab nodeId={node.id} /> },
        ]}
      />
    </ReferenceContext>
  );
}
