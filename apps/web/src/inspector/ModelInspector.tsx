import { type FieldPath, modelHeadSchema, plural } from '@penstock/model';
import { Workflow } from 'lucide-react';
import { AuditTab } from '../audit/AuditTab.tsx';
import { followParam } from '../document/renaming.ts';
import { edit, useDocument } from '../document/store.ts';
import { withHead } from '../document/values.ts';
import { type ControlProps, SpecForm } from '../form/index.ts';
import { DefaultsTab } from './defaults/DefaultsTab.tsx';
import { EnvironmentsTab } from './environments/EnvironmentsTab.tsx';
import { CommitField } from './fields/CommitField.tsx';
import { Head, InspectorTabs, LooseProblems, useOwnProblems } from './parts.tsx';
import { ScheduleTab } from './schedule/ScheduleTab.tsx';
import { useRevealedField } from './useRevealedField.ts';

const FIELDS = {
  model: ['params', 'onNodeError'],
  defaults: ['defaults'],
  environments: ['environments'],
  schedule: ['schedule', 'onFailure'],
  about: ['name', 'description', 'id'],
};

const tabOf = (name: string) => Object.entries(FIELDS).find(([, names]) => names.includes(name))?.[0];
const onPatch = (changes: object) => edit((document) => withHead(document, changes));

const paramAt = (path: FieldPath): string => path.slice(1).join('.');
const onRename = (from: FieldPath, to: FieldPath) =>
  edit((document) => followParam(document, paramAt(from), paramAt(to)));

function override(props: ControlProps) {
  return props.path[0] === 'id' ? <CommitField {...props} /> : undefined;
}

export function ModelInspector() {
  const document = useDocument((state) => state.document);
  const problems = useOwnProblems({});
  const revealed = useRevealedField(tabOf);
  const problemsIn = (tab: string | undefined) => problems.filter(({ path }) => tabOf(String(path[0])) === tab);
  const form = (only: string[]) => (
    <SpecForm
      schema={modelHeadSchema}
      value={document}
      only={only}
      owner={{}}
      {...{ problems, revealed, override, onRename }}
      onChange={(_, changes) => onPatch(changes)}
    />
  );
  const overview = (
    <>
      <p className="inspector-intro muted">
        {typeof document.description === 'string' && document.description
          ? document.description
          : 'Select a node or a pipe to see its settings. These belong to the whole model.'}
      </p>
      {form(FIELDS.model)}
    </>
  );
  return (
    <>
      <Head
        kind={`Model · ${plural(document.nodes.length, 'node')}`}
        icon={
          <span className="node-icon">
            <Workflow aria-hidden />
          </span>
        }
      >
        <p className="inspector-title truncate">{document.name ?? 'Untitled'}</p>
      </Head>
      <LooseProblems problems={problemsIn(undefined)} owner={document} onPatch={onPatch} />
      <InspectorTabs
        label="Model settings"
        tabs={[
          { id: 'model', label: 'Model', content: overview, problems: problemsIn('model') },
          {
            id: 'defaults',
            label: 'Defaults',
            content: <DefaultsTab {...{ problems, revealed }} />,
            problems: problemsIn('defaults'),
          },
          {
            id: 'environments',
            label: 'Environments',
            content: <EnvironmentsTab problems={problems} />,
            problems: problemsIn('environments'),
          },
          { id: 'schedule', label: 'Schedule', content: <ScheduleTab />, problems: problemsIn('schedule') },
          { id: 'about', label: 'Description', content: form(FIELDS.about), problems: problemsIn('about') },
          { id: 'history', label: 'Audit', content: <AuditTab /> },
        ]}
      />
    </>
  );
}
