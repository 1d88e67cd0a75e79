import { defaultsOf, isJsonObject, type Json, type NodeDocument } from '@penstock/model';
import { isSame } from '../../document/shape.ts';
import { edit, useDocument } from '../../document/store.ts';
import { asText, listOf } from '../../form/texts.ts';
import { Button } from '../../ui/index.ts';
import { changeEntries, writtenEntries } from './lists.ts';

/** The entries that a list takes from the defaults, each a click from being changed or left out for these nodes. */
export function SharedEntries({ nodes, name }: { nodes: [NodeDocument, ...NodeDocument[]]; name: string }) {
  const [node] = nodes;
  const document = useDocument((state) => state.document);
  const change = (how: (written: Json[]) => Json[]) =>
    edit((before) => nodes.reduce((changed, one) => changeEntries(changed, one, name, how), before));
  const written = writtenEntries(document, node, name).filter(isJsonObject);
  return (
    <ul className="shared-entries" aria-label="From the defaults">
      {listOf(defaultsOf(document, node.type)[name])
        .filter(isJsonObject)
        .map((entry, index) => {
          const label = asText(entry.name);
          const isAlike = (other: Json) =>
            isJsonObject(other) && asText(other.name).toLowerCase() === label.toLowerCase();
          const own = written.find(isAlike);
          const isSent = !own && listOf(node[name]).some((other) => isSame(other, entry));
          const button = (text: string, how: (written: Json[]) => Json[]) => (
            <Button
              variant="ghost"
              size="small"
              aria-label={`${text} the default ${label}`}
              onClick={() => change(how)}
            >
              {text}
            </Button>
          );
          return (
            <li key={index} data-sent={isSent}>
              <code className="truncate">{label}</code>
              <code className="truncate grow" title={asText(entry.value)}>
                {asText(entry.value)}
              </code>
              {isSent && button('Override', (entries) => [...entries, entry])}
              {isSent && button('Drop', (entries) => [...entries, { name: label, value: null }])}
              {own && button('Restore', (entries) => entries.filter((other) => !isAlike(other)))}
            </li>
          );
        })}
    </ul>
  );
}
