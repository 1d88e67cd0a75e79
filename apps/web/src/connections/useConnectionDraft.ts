import { catalog } from '@penstock/connectors';
import {
  type ConnectionDefinition,
  type ConnectionDocument,
  canonicalJson,
  checkShape,
  messageOf,
  type Report,
} from '@penstock/model';
import type { ConnectionEntry } from '@penstock/model/api';
import { useState } from 'react';
import { ApiError, api } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import type { FieldProblem } from '../form/index.ts';
import type { Tone } from '../ui/index.ts';
import { draftOf } from './kinds.ts';
import { type Draft, useConnections } from './store.ts';

type Action = 'save' | 'test' | 'consent';

interface Outcome {
  tone: Tone;
  message: string;
  /** The setting at fault. */
  field?: string;
  /** Where to give consent, if the browser would not open it. */
  link?: string;
}

/** The URL's type, or else the picked one, or else that of the saved connection. */
function typeOf(draft: Draft, picked: string | undefined, stored: Draft): ConnectionDefinition {
  const definition =
    catalog.findConnection(draft.url) ??
    catalog.connections.find(({ type }) => type === picked) ??
    catalog.findConnection(stored.url);
  return definition ?? catalog.connectionOf({ url: 'https://' });
}

/** What was typed into the form of another type is left out, since it could be neither seen nor saved. */
const settingsFor = ({ schema }: ConnectionDefinition, draft: Draft): Draft =>
  Object.fromEntries(Object.entries(draft).filter(([name]) => name in schema.shape));

/** Those of its shape. The server checks the rest, as only it knows what lies under a mask. */
function problemsOf(definition: ConnectionDefinition, draft: Draft): FieldProblem[] {
  const problems: FieldProblem[] = [];
  const report: Report = (path, message) => problems.push({ path, message });
  checkShape(definition.schema, draft, report);
  if (draft.url && !catalog.findConnection(draft.url))
    report(['url'], `This must start with ${definition.schemes[0]}://.`);
  return problems;
}

/** A connection that is being edited, and what can be done with it. Testing and consent save it first. */
export function useConnectionDraft(entry: ConnectionEntry | undefined, takenNames: string[]) {
  const { typedName, pickedType, edited } = useConnections();
  const [wasTried, setWasTried] = useState(false);
  const [busy, setBusy] = useState<Action>();
  const [outcome, setOutcome] = useState<Outcome>();
  const name = entry?.name ?? typedName.trim();
  const stored = draftOf(entry);
  const definition = typeOf(edited ?? stored, pickedType, stored);
  const draft = settingsFor(definition, edited ?? stored);
  const hasEdits = canonicalJson(draft) !== canonicalJson(stored);
  const problems = problemsOf(definition, draft);
  const isTaken = !entry && !busy && takenNames.some((taken) => taken.toLowerCase() === name.toLowerCase());
  const nameProblem = isTaken
    ? `There is a connection named ${name} already.`
    : name === ''
      ? 'Give it a name.'
      : undefined;
  const params = { connection: name };

  const save = async () => {
    await api('saveConnection', { params, body: { settings: draft as ConnectionDocument } });
    await refresh('listConnections');
    // From here on the form holds the server's masks, not the secrets.
    useConnections.setState(({ opened }) => ({ edited: undefined, opened: opened && { ...opened, name } }));
  };
  const steps: Record<Action, () => Promise<Outcome>> = {
    save: async () => ({ tone: 'success', message: 'Saved.' }),
    async test() {
      const { ok, message } = await api('testConnection', { params });
      return { tone: ok ? 'success' : 'danger', message };
    },
    async consent() {
      const { url } = await api('startConsent', { params });
      window.open(url, '_blank', 'noopener');
      return {
        tone: 'accent',
        message: 'Grant access in the window that opened, then come back and test the connection.',
        link: url,
      };
    },
  };
  const perform = async (action: Action) => {
    const mustSave = hasEdits || !entry;
    setWasTried(true);
    if (busy) return;
    if (mustSave && (nameProblem || problems.length > 0)) {
      setOutcome({ tone: 'danger', message: 'Not saved. Mend the marked fields first.' });
      return;
    }
    setBusy(action);
    setOutcome(undefined);
    try {
      if (mustSave) await save();
      setOutcome(await steps[action]());
    } catch (error) {
      setOutcome({
        tone: 'danger',
        message: messageOf(error),
        field: error instanceof ApiError ? error.field : undefined,
      });
    }
    setBusy(undefined);
  };

  const refused = outcome?.field ? [{ path: outcome.field.split('.'), message: outcome.message }] : [];
  return {
    name: entry?.name ?? typedName,
    nameProblem: wasTried || isTaken ? nameProblem : undefined,
    setName: (changed: string) => useConnections.setState({ typedName: changed }),
    definition,
    pickType(type: string) {
      useConnections.setState({ pickedType: type, edited: undefined });
      setWasTried(false);
      setOutcome(undefined);
    },
    draft,
    setDraft(changed: Draft) {
      useConnections.setState({ edited: changed, pickedType: definition.type });
      setOutcome(undefined);
    },
    hasEdits,
    problems: wasTried ? [...problems, ...refused] : [],
    busy,
    outcome,
    perform,
  };
}
