import { catalog } from '@penstock/connectors';
import { formatReference, type Pipe, pipeSchema } from '@penstock/model';
import { Cable } from 'lucide-react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { findNode } from '../document/nodes.ts';
import { type PlacedPipe, setPipeKind, updatePipe } from '../document/pipes.ts';
import { pipeNameRefusal, renamePipe } from '../document/renaming.ts';
import { edit, useDocument } from '../document/store.ts';
import { patched } from '../document/values.ts';
import { RecordField } from '../form/controls/pairs.tsx';
import { type ControlProps, Field, ReferenceContext, SpecForm } from '../form/index.ts';
import { useKindSwitch } from '../form/setAside.ts';
import { runningDocument } from '../navigation/environment.ts';
import { useInputs } from '../references/inputs.ts';
import { scopeOf } from '../references/scope.ts';
import { Segments } from '../ui/index.ts';
import { CommitField } from './fields/CommitField.tsx';
import { Head, LooseProblems, useOwnProblems } from './parts.tsx';
import { useRevealedField } from './useRevealedField.ts';

const KINDS: { value: Pipe['kind']; label: string; help: string }[] = [
  { value: 'push', label: 'Push', help: 'Its rows drive the node: one request for each row, or the rows to send.' },
  { value: 'lookup', label: 'Lookup', help: 'It supplies values to references. Each must come to exactly one value.' },
  { value: 'after', label: 'After', help: 'It carries no rows. The node only waits until its source has finished.' },
];

export function PipeInspector({ pipe }: { pipe: PlacedPipe }) {
  const { index, from, to, kind, name } = pipe;
  const document = useDocument((state) => state.document);
  const problems = useOwnProblems({ pipeIndex: index });
  const inputs = useInputs(to);
  useRevealedField(() => undefined);
  const intoSql = catalog.find(findNode(document, to))?.inputs.asTables === true;
  const columns = inputs.find((input) => input.pipe.index === index)?.columns?.map((column) => column.name);
  const only = [
    'kind',
    ...(kind === 'after' ? [] : ['name']),
    ...(kind === 'lookup' && !intoSql ? ['match'] : []),
    'description',
  ];
  const onPatch = (changes: object) => edit((current) => updatePipe(current, index, changes));
  const switchMatch = useKindSwitch<Pipe['match']>(['match'], { from, to });
  const setKind = (chosen: Pipe['kind']) =>
    edit((current) => setPipeKind(current, index, chosen, switchMatch(kind, pipe.match, chosen)));

  const override = (props: ControlProps) => {
    const { spec, path } = props;
    if (path[0] === 'match')
      return <RecordField {...props} spec={{ ...spec, widget: 'template', placeholder: `Column of ${from}` }} />;
    if (path[0] === 'kind') {
      return (
        <Field label={spec.title} path={path} help={KINDS.find(({ value }) => value === kind)?.help}>
          {() => <Segments label="Kind" value={kind} options={KINDS} onValue={setKind} />}
        </Field>
      );
    }
    if (path[0] !== 'name') return undefined;
    const use = intoSql ? `the table ${name}` : formatReference({ source: name, attribute: columns?.[0] ?? 'column' });
    return (
      <CommitField
        {...props}
        spec={{ ...spec, description: `${to} reads it as ${use}. Renaming it updates what reads it.` }}
        value={name}
        refusalOf={(wanted) => pipeNameRefusal(document, index, wanted)}
        onChange={(wanted) => edit((current) => renamePipe(current, index, String(wanted)))}
      />
    );
  };

  const removable = patched(pipe, { from: undefined, to: undefined });
  const driving = inputs.filter((input) => input.pipe.kind === 'push');
  return (
    <>
      <Head
        kind="Pipe"
        icon={
          <span className="node-icon">
            <Cable aria-hidden />
          </span>
        }
        actions={<CommandButton command={COMMANDS.remove} />}
      >
        <p className="inspector-title truncate">
          {from} → {to}
        </p>
      </Head>
      <LooseProblems
        problems={problems.filter(({ path }) => !only.includes(String(path[0])))}
        owner={removable}
        onPatch={onPatch}
      />
      <div className="inspector-body inspector-untabbed">
        <ReferenceContext value={scopeOf({ inputs: driving, params: runningDocument().params ?? {} })}>
          <SpecForm
            schema={pipeSchema}
            value={pipe}
            choicesAt={(path) => (path.length === 1 && path[0] === 'match' ? columns : undefined)}
            onChange={(_, changes) => onPatch(changes)}
            {...{ only, problems, override }}
          />
        </ReferenceContext>
      </div>
    </>
  );
}
