import { isJsonObject, type Json, parseWrittenJson, stringifyJson } from '@penstock/model';
import type { ReactNode } from 'react';
import { isSame } from '../../document/shape.ts';
import type { ControlProps } from '../../schema/spec.ts';
import { Segments } from '../../ui/index.ts';
import { useProblems } from '../context.ts';
import { Group, ProblemLines } from '../Field.tsx';
import { useKindSwitch } from '../setAside.ts';
import { TemplateInput } from '../TemplateInput.tsx';
import { asText, entriesIn } from '../texts.ts';
import { JsonEditor } from './JsonField.tsx';
import { PairRows } from './pairs.tsx';

const KINDS = [
  { value: 'none', label: 'None' },
  { value: 'json', label: 'JSON' },
  { value: 'form', label: 'Form' },
  { value: 'multipart', label: 'Multipart' },
  { value: 'text', label: 'Text' },
] as const;
type Kind = (typeof KINDS)[number]['value'];

function jsonIn(text: Json | undefined): Json | undefined {
  try {
    return parseWrittenJson(asText(text));
  } catch {
    return undefined;
  }
}

/**
 * A body's content as another kind: what it last held as that kind, or else as much as can be carried over. JSON and
 * text that spells JSON are the same body, so an edit to one shows in the other.
 */
function converted(from: Kind, content: Json, to: Kind, earlier: Json | undefined): Json {
  if (from === 'text' && to === 'json') return jsonIn(content) ?? earlier ?? {};
  if (from === 'json' && to === 'text') {
    const spelled = jsonIn(earlier);
    if (earlier && (spelled === undefined || isSame(spelled, content))) return earlier;
    return asText(content) === '{}' ? '' : stringifyJson(content, 2);
  }
  if (earlier && Object.keys(earlier).length > 0) return earlier;
  if (to === 'text') return '';
  const entries = isJsonObject(content)
    ? Object.entries(content)
    : entriesIn(content).map(({ name, value }) => [name, value] as const);
  return to === 'json' ? Object.fromEntries(entries) : entries.map(([name, value]) => ({ name, value: asText(value) }));
}

/** `unset` names what is sent without this setting, where that is not nothing. */
export function BodyField({ spec, path, value, onChange, unset }: ControlProps & { unset?: string }) {
  const options = KINDS.map((option) => (unset && option.value === 'none' ? { ...option, label: unset } : option));
  const body = isJsonObject(value) ? value : {};
  const kind = KINDS.find((option) => Object.hasOwn(body, option.value))?.value ?? 'none';
  const content = body[kind] ?? null;
  const inner = [...path, kind];
  const problems = useProblems(inner);
  const set = (changed: unknown) => onChange({ [kind]: changed });
  const switchKind = useKindSwitch<Json>(path);
  const choose = (to: Kind) => {
    const earlier = switchKind(kind, content, to);
    onChange(to === 'none' ? undefined : { [to]: converted(kind, content, to, earlier) });
  };
  const frame = (toggle: ReactNode, editor: ReactNode) => (
    <Group label={spec.title} help={spec.description} path={path}>
      <div className="row spread">
        <Segments label="Kind of body" value={kind} options={options} onValue={choose} />
        {toggle}
      </div>
      {editor}
    </Group>
  );
  if (kind === 'json') return <JsonEditor label="Body" path={inner} value={content} onChange={set} frame={frame} />;
  if (kind === 'none') return frame(null, null);
  if (kind !== 'text')
    return frame(
      null,
      <PairRows label="Body" path={inner} value={content} withFilename={kind === 'multipart'} onRows={set} />,
    );
  return frame(
    null,
    <>
      <TemplateInput
        multiline
        aria-label="Body text"
        aria-invalid={problems.length > 0}
        path={inner}
        value={asText(content)}
        onValue={set}
      />
      <ProblemLines problems={problems} />
    </>,
  );
}
