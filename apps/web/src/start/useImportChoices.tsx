import { catalog } from '@penstock/connectors';
import type { ImportChoices } from '@penstock/connectors/importers/openapi-model';
import { hasSetting } from '@penstock/model';
import type { ConnectionEntry } from '@penstock/model/api';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { apiQuery } from '../api/queries.ts';
import { Field } from '../form/index.ts';
import { specOf } from '../schema/spec.ts';
import { Select } from '../ui/index.ts';
import { useStart } from './start.ts';

const typeOf = ({ settings }: ConnectionEntry) => catalog.findConnection(settings?.url)?.type;

/** Each database that tables can go into: a file of each kind that needs no server, and each connection to one. */
function databasesAmong(connections: ConnectionEntry[]) {
  const loaders = catalog.definitions.filter(
    (definition) => definition.role === 'destination' && hasSetting(definition, 'table'),
  );
  return loaders.flatMap(({ type, title, schema, starter: { id, ...starter } }) => {
    const settings = { type, ...starter, mode: 'replace' };
    const kind = title.replace(/ \S+$/, '');
    const wanted = specOf(schema).properties?.connection?.connectionType;
    if (wanted === undefined) return [{ label: `${kind}: the file ${starter.path}`, settings }];
    return connections
      .filter((entry) => typeOf(entry) === wanted)
      .map(({ name }) => ({ label: `${kind}: ${name}`, settings: { ...settings, connection: name } }));
  });
}

/** Where the operations' requests go and where their rows go, with the fields that set both. */
export function useImportChoices() {
  const connections = useQuery(apiQuery('listConnections', {})).data ?? [];
  const [through, setThrough] = useState(useStart.getState().connection);
  const [into, setInto] = useState('');
  const servers = connections.filter((entry) => typeOf(entry) === 'http');
  const databases = databasesAmong(connections);
  const url = servers.find(({ name }) => name === through)?.settings?.url;
  const choices: ImportChoices = {
    connection: url === undefined ? undefined : { name: through, url },
    database: databases.find(({ label }) => label === into)?.settings,
  };
  const optionsOf = (none: string, names: string[]) => [
    { value: '', label: none },
    ...names.map((name) => ({ value: name, label: name })),
  ];
  const fields = (
    <div className="fields import-options">
      <Field label="Connection" layout="half" help={url ?? 'It holds the address and credentials.'}>
        {(input) => (
          <Select
            {...input}
            value={through}
            options={optionsOf(
              "None: the file's own server",
              servers.map(({ name }) => name),
            )}
            onValue={setThrough}
          />
        )}
      </Field>
      <Field label="A table for each, in" layout="half" help="Each run replaces the rows, also in a table that exists.">
        {(input) => (
          <Select
            {...input}
            value={into}
            options={optionsOf(
              'No database',
              databases.map(({ label }) => label),
            )}
            onValue={setInto}
          />
        )}
      </Field>
    </div>
  );
  return { choices, fields };
}
