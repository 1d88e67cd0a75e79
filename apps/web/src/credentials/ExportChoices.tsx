import { catalog } from '@penstock/connectors';
import {
  formatCount,
  isTyped,
  looksLikeToken,
  type ModelDocument,
  type ModelSlot,
  PATH,
  slotsOfModel,
  suspicionOf,
  UNFILLED,
} from '@penstock/model';
import { useState } from 'react';
import { ask, SearchBox } from '../ui/index.ts';
import './credentials.css';

const MOST_LISTED = 100;
const SHORTEST_COPY = 8;

const ownerOf = ({ nodeId, path }: ModelSlot): string =>
  nodeId ?? (path[0] === 'onFailure' ? 'Failure webhook' : 'Model');

/** Every typed value. A copy of a credential is one too, whatever it is called. */
export function exportedValues(document: ModelDocument): ModelSlot[] {
  const slots = slotsOfModel(document, catalog).filter(isTyped);
  const secrets = slots
    .flatMap(({ credential, value }) => (credential ? value.replace(/^\w+ +/, '') : []))
    .filter((secret) => secret.length >= SHORTEST_COPY && /\d/.test(secret));
  return slots.map((slot) => (secrets.some((one) => slot.value.includes(one)) ? { ...slot, credential: true } : slot));
}

/** Whether the rule could be wrong about it, either way. */
export const isWorthALook = ({ credential, name, value }: ModelSlot): boolean =>
  credential || suspicionOf(name) === 'maybe' || (looksLikeToken(value) && /^[\w.:~+/=-]+$/.test(value));

function ExportChoices({ slots, leftOut }: { slots: ModelSlot[]; leftOut: Set<ModelSlot> }) {
  const [ticked, setTicked] = useState(new Set(leftOut));
  const [search, setSearch] = useState('');
  const toggle = (slot: ModelSlot) => {
    if (!leftOut.delete(slot)) leftOut.add(slot);
    setTicked(new Set(leftOut));
  };
  const list = (label: string, listed: ModelSlot[]) => (
    <ul className="export-choices" aria-label={label}>
      {listed.map((slot) => (
        <li key={`${slot.path.join('/')} ${slot.start}`}>
          <label className="row">
            <input type="checkbox" checked={ticked.has(slot)} onChange={() => toggle(slot)} />
            <span className="truncate" title={`${ownerOf(slot)}: ${slot.place}`}>
              <strong>{ownerOf(slot)}:</strong> {slot.place}
            </span>
            {ticked.has(slot) ? (
              <span className="muted">left out</span>
            ) : (
              <code className="truncate">{slot.value}</code>
            )}
          </label>
        </li>
      ))}
    </ul>
  );
  const credentials = slots.filter(({ credential }) => credential);
  const rank = (slot: ModelSlot): number => (isWorthALook(slot) ? 0 : slot.name === PATH ? 2 : 1);
  const others = slots.filter(({ credential }) => !credential).sort((a, b) => rank(a) - rank(b));
  const matching = others.filter((slot) =>
    `${ownerOf(slot)} ${slot.place} ${slot.value}`.toLowerCase().includes(search.toLowerCase()),
  );
  return (
    <>
      <h3>Taken for credentials</h3>
      {credentials.length > 0 ? list('Taken for credentials', credentials) : <p className="muted">None.</p>}
      {others.length > 0 && <h3>Taken for settings</h3>}
      {others.length > MOST_LISTED && <SearchBox label="Search the settings" value={search} onValue={setSearch} />}
      {matching.length > 0 && list('Taken for settings', matching.slice(0, MOST_LISTED))}
      {matching.length > MOST_LISTED && (
        <p className="muted small">{formatCount(matching.length - MOST_LISTED)} more. Search to narrow them down.</p>
      )}
    </>
  );
}

/** The values to leave out of a file, in their order; undefined if the export is called off. */
export async function chooseLeftOut(slots: ModelSlot[], filename: string): Promise<ModelSlot[] | undefined> {
  const leftOut = new Set(slots.filter(({ credential }) => credential));
  const isWanted = await ask({
    title: `Export ${filename}`,
    message: `Ticked values are left out. The file has ${UNFILLED} in their place, and whoever opens it is told to fill them in.`,
    details: <ExportChoices slots={slots} leftOut={leftOut} />,
    action: 'Export',
  });
  return isWanted ? slots.filter((slot) => leftOut.has(slot)) : undefined;
}
