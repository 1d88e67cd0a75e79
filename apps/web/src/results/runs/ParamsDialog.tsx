import { ExactNumber, type Json, messageOf, NUMBER_LITERAL, paramFromText, textOf } from '@penstock/model';
import type { RunRequest } from '@penstock/model/api';
import { Play } from 'lucide-react';
import { type FormEvent, useId, useState } from 'react';
import { Field } from '../../form/index.ts';
import { useEnvironment, useRunningDocument } from '../../navigation/environment.ts';
import { start, useResults } from '../../runs/store.ts';
import { MODE_NAMES } from '../../runs/words.ts';
import { Button, Dialog, Input, Select } from '../../ui/index.ts';

const BOOLEANS = ['true', 'false'].map((value) => ({ value, label: value }));

/** Text that was left alone gives the default itself, which may be null. */
function readParam(text: string, declared: Json): { value: Json; error?: string; help?: string } {
  if (text === textOf(declared)) return { value: declared };
  const isNumber = typeof declared === 'number' || declared instanceof ExactNumber;
  const asText = isNumber && !NUMBER_LITERAL.test(text) ? ' This is no number, so it is passed as text.' : '';
  try {
    return { value: paramFromText(text, declared), help: `The default is ${textOf(declared) || 'empty'}.${asText}` };
  } catch (error) {
    return { value: declared, error: messageOf(error) };
  }
}

export function ParamsDialog({ request }: { request: RunRequest }) {
  const formId = useId();
  const declared = useRunningDocument().params;
  const environment = useEnvironment();
  const [typed, setTyped] = useState(useResults.getState().typedParams);
  const params = Object.entries(declared ?? {}).map(([name, byDefault]) => {
    const text = typed.get(name) ?? textOf(byDefault);
    return { name, text, isBoolean: typeof byDefault === 'boolean', ...readParam(text, byDefault) };
  });
  const close = () => useResults.setState({ asking: undefined });
  const submit = async (event: FormEvent) => {
    event.preventDefault();
    if (params.some(({ error }) => error)) return;
    useResults.setState({ typedParams: typed });
    const values = Object.fromEntries(params.map(({ name, value }) => [name, value]));
    const started = await start({ ...request, params: values });
    if (started?.mode === 'run') useResults.setState({ typedParams: new Map() });
  };
  const action = MODE_NAMES[request.mode ?? 'run'];
  return (
    <Dialog
      title={`${action}${environment === undefined ? '' : ` in ${environment}`} with parameters`}
      description={`These values are for this ${request.mode === 'dry-run' ? 'dry run and the run after it' : 'run only'}. The model keeps its defaults.`}
      onClose={close}
      footer={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" form={formId} variant="primary" icon={Play}>
            {action}
          </Button>
        </>
      }
    >
      <form id={formId} className="stack" onSubmit={submit}>
        {params.map(({ name, text, isBoolean, error, help }) => {
          const set = (value: string) => setTyped(new Map(typed).set(name, value));
          return (
            <Field key={name} label={name} error={error} help={help}>
              {(input) =>
                isBoolean ? (
                  <Select {...input} value={text} options={BOOLEANS} onValue={set} />
                ) : (
                  <Input {...input} value={text} onChange={({ target }) => set(target.value)} />
                )
              }
            </Field>
          );
        })}
      </form>
    </Dialog>
  );
}
