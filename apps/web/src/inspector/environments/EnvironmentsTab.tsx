import { connectionNames, environmentNames } from '@penstock/model';
import { Trash2 } from 'lucide-react';
import { api } from '../../api/client.ts';
import { CommandButton } from '../../commands/CommandButton.tsx';
import { COMMANDS } from '../../commands/commands.ts';
import { removeEnvironment, renameEnvironment } from '../../document/environments.ts';
import { edit, useDocument } from '../../document/store.ts';
import { FormContext } from '../../form/context.ts';
import type { FieldProblem } from '../../form/index.ts';
import { currentEnvironment, pickEnvironment, useEnvironment } from '../../navigation/environment.ts';
import { Badge, Button, CommitInput, IconButton, toast, toastError } from '../../ui/index.ts';
import { Overrides } from './Overrides.tsx';
import './environments.css';

async function rename(name: string, wanted: string): Promise<void> {
  const { key: model = '' } = useDocument.getState();
  const runs = await api('listRuns', { params: { model }, query: { environment: name } });
  if (useDocument.getState().key !== model) return;
  const wasPicked = currentEnvironment() === name;
  edit((document) => renameEnvironment(document, name, wanted, runs.length > 0));
  if (wasPicked) pickEnvironment(wanted);
}

function remove(name: string): void {
  if (useDocument.getState().document.schedule?.environment === name)
    toast(`The schedule ran in ${name}, so it is switched off.`, { tone: 'warning' });
  edit((document) => removeEnvironment(document, name));
}

/** Each environment with the parameters and connections that it has in place of the model's own. */
export function EnvironmentsTab({ problems }: { problems: FieldProblem[] }) {
  const document = useDocument((state) => state.document);
  const picked = useEnvironment();
  const names = environmentNames(document);
  const canDiffer = Object.keys(document.params ?? {}).length + connectionNames(document).length > 0;
  const refusalOf = (wanted: string) => {
    if (wanted === '') return 'An environment needs a name.';
    return names.includes(wanted) ? `Another environment is called "${wanted}".` : undefined;
  };
  return (
    <FormContext value={{ problems }}>
      <div className="stack">
        <p className="muted">
          An environment, such as dev or prod, runs the model with other parameters and connections. Each keeps its own
          progress, so give each its own destinations.
        </p>
        {names.map((name, index) => (
          <section
            key={index}
            className="environment"
            aria-label={`Environment ${name}`}
            data-picked={name === picked}
            data-field={`environments.${name}`}
          >
            <div className="row environment-head">
              <div className="grow">
                <CommitInput
                  className="quiet"
                  aria-label="Environment name"
                  value={name}
                  refusalOf={refusalOf}
                  onCommit={(wanted) => rename(name, wanted).catch(toastError)}
                />
              </div>
              {name === picked ? (
                <Badge tone="accent">In use</Badge>
              ) : (
                <Button size="small" aria-label={`Use ${name}`} onClick={() => pickEnvironment(name)}>
                  Use
                </Button>
              )}
              <IconButton size="small" icon={Trash2} label={`Remove ${name}`} onClick={() => remove(name)} />
            </div>
            <Overrides environment={name} part="params" />
            <Overrides environment={name} part="connections" />
            {!canDiffer && (
              <p className="muted small">Give the model a parameter or a connection, and it can differ here.</p>
            )}
          </section>
        ))}
        <div className="row">
          <CommandButton command={COMMANDS.addEnvironment} text="Add an environment" variant="default" />
        </div>
      </div>
    </FormContext>
  );
}
