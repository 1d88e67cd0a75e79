import { catalog } from '@penstock/connectors';
import { connectionVariable, type NodeDocument } from '@penstock/model';
import type { ConnectionEntry } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { Plug } from 'lucide-react';
import { apiQuery } from '../../api/queries.ts';
import { overridesOf } from '../../document/environments.ts';
import { useDocument } from '../../document/store.ts';
import { type ControlProps, Field } from '../../form/index.ts';
import { asText } from '../../form/texts.ts';
import { useEnvironment } from '../../navigation/environment.ts';
import { showPage } from '../../navigation/navigation.ts';
import { IconButton, Select } from '../../ui/index.ts';

export const useConnections = () => useQuery({ ...apiQuery('listConnections', {}), staleTime: 5000 }).data;

// A connection from the environment is known by its variable, which keeps neither case nor punctuation.
function find(connections: ConnectionEntry[] | undefined, wanted: string): ConnectionEntry | undefined {
  return (
    connections?.find(({ name }) => name === wanted) ??
    connections?.find(
      ({ name, source }) => source !== 'saved' && connectionVariable(name) === connectionVariable(wanted),
    )
  );
}

/** The connection that stands for a name of the model in the picked environment. */
function useSwapped(name: string): string {
  const environment = useEnvironment();
  return asText(useDocument(({ document }) => overridesOf(document, environment, 'connections')[name])) || name;
}

export function useConnection(node: NodeDocument): ConnectionEntry | undefined {
  return find(useConnections(), useSwapped(asText(node.connection)));
}

export function ConnectionField({ spec, path, required, value, onChange }: ControlProps) {
  const connections = useConnections();
  const name = asText(value);
  const used = useSwapped(name);
  const environment = useEnvironment();
  const chosen = find(connections, used);
  const misfit = (entry: ConnectionEntry | undefined) =>
    entry?.settings && catalog.wrongConnection(entry.name, entry.settings, spec.connectionType);
  const fitting = (connections ?? []).filter((entry) => !misfit(entry));
  const options = [
    { value: '', label: required ? 'Choose…' : 'None' },
    ...fitting.map((entry) => ({ value: entry.name, label: entry.name })),
  ];
  const missing =
    name && connections && !chosen
      ? `There is no connection "${used}". Add it under Connections, or choose another.`
      : undefined;
  return (
    <Field
      label={spec.title}
      path={path}
      layout={required ? undefined : 'half'}
      error={missing ?? chosen?.problem ?? misfit(chosen)}
      help={
        chosen?.settings
          ? `${used === name ? '' : `In ${environment}: ${used}, `}${chosen.settings.url}`
          : spec.description
      }
    >
      {(input) => (
        <div className="row">
          <Select {...input} value={name} options={options} onValue={(picked) => onChange(picked || undefined)} />
          <IconButton
            icon={Plug}
            variant="default"
            label="Add or edit connections"
            onClick={() => showPage('connections')}
          />
        </div>
      )}
    </Field>
  );
}
