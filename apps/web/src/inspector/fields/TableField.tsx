import { messageOf, type NodeDocument } from '@penstock/model';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { apiQuery } from '../../api/queries.ts';
import { type ControlProps, Field } from '../../form/index.ts';
import { TemplateInput } from '../../form/TemplateInput.tsx';
import { asText } from '../../form/texts.ts';

/** Offers the database's tables. It asks only while it has the focus, so that looking at a node connects to nothing. */
export function TableField({ spec, path, value, onChange, node }: ControlProps & { node: NodeDocument }) {
  const [hasFocus, setFocus] = useState(false);
  const body = { type: node.type, connection: asText(node.connection) || undefined, path: asText(node.path) };
  const isKnown = Boolean(body.connection || body.path) && !body.path.includes('$');
  const tables = useQuery({ ...apiQuery('listTables', { body }), enabled: hasFocus && isKnown });
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only notes the focus of the field inside
    <div className="field" onFocus={() => setFocus(true)} onBlur={() => setFocus(false)}>
      <Field label={spec.title} help={spec.description} path={path}>
        {(input) => (
          <TemplateInput
            {...input}
            path={path}
            placeholder={spec.placeholder}
            choices={tables.data ?? []}
            value={asText(value)}
            onValue={(typed) => onChange(typed || undefined)}
          />
        )}
      </Field>
      {tables.error && <p className="field-help">The tables cannot be listed. {messageOf(tables.error)}</p>}
    </div>
  );
}
