import { fillUrl } from '@penstock/connectors';
import {
  encodeComponent,
  type FieldPath,
  fill,
  fillLoosely,
  isJsonObject,
  type Json,
  type JsonObject,
  MASK,
  messageOf,
  plural,
  type Reference,
  type Resolve,
  RUN_ATTRIBUTES,
  referencesIn,
  requiredText,
  runValues,
  shorten,
  textOf,
  valueAt,
} from '@penstock/model';
import type { PlacedPipe } from '../document/pipes.ts';
import type { Offer, ReferenceScope } from '../form/context.ts';

export interface Input {
  pipe: PlacedPipe;
  /** Missing until its source has been previewed. */
  columns?: { name: string; type?: string }[];
  /** Its first rows. */
  rows?: JsonObject[];
  /** Those are all of its rows. */
  isWhole: boolean;
  /** Previews its source. */
  load?(): void;
}

/** What references can read. */
export interface Sources {
  inputs: Input[];
  params: JsonObject;
  secrets?: string[];
  /** Ids of the incremental nodes. */
  marks?: string[];
  /** What only a run knows, such as $page.value. A pipe of the same name comes first. */
  atRunTime?: Offer[];
  /** Whether the entry at a path is left out where it has no value. */
  isOptional?(path: FieldPath): boolean;
}

/** A value, or why there is none to show. With neither, validation has the word. */
type Reading = { value?: Json; note?: string; failed?: boolean };

const LEFT_OUT = 'It has no value, so the entry is left out.';
const NESTED_LEVELS = 2;
const RUN_OFFERS = Object.entries(RUN_ATTRIBUTES).map(([attribute, detail]) => ({ source: 'run', attribute, detail }));

function matchingRows({ pipe, rows = [] }: Input, sources: Sources): JsonObject[] | Reading {
  const driving = { ...sources, inputs: sources.inputs.filter((input) => input.pipe.kind === 'push') };
  let kept = rows;
  for (const [column, template] of Object.entries(pipe.match ?? {})) {
    const { text, ...unknown } = resolve(String(template), [], driving);
    if (text === undefined) return unknown;
    kept = kept.filter((row) => textOf(valueAt(row, column) ?? null) === text);
  }
  return kept;
}

function readPipe(input: Input, attribute: string, sources: Sources): Reading {
  const { pipe, rows, columns = [], isWhole } = input;
  if (!rows) return { note: `Preview ${pipe.from} to see the value.` };
  if (rows.length === 0) return { note: `${pipe.from} has no rows.`, failed: pipe.kind === 'lookup' };
  if (!columns.some(({ name }) => `${attribute}.`.startsWith(`${name}.`))) {
    return { note: `${pipe.from} has no column "${attribute}".`, failed: true };
  }
  if (pipe.kind === 'push')
    return {
      value: valueAt(rows[0] ?? null, attribute) ?? null,
      note: rows.length > 1 ? 'for the first row' : undefined,
    };
  const matching = matchingRows(input, sources);
  if (!Array.isArray(matching)) return matching;
  const values = new Map(matching.map((row) => valueAt(row, attribute) ?? null).map((value) => [textOf(value), value]));
  if (values.size === 1) return { value: [...values.values()][0], note: pipe.match && 'for the first row' };
  if (values.size > 1)
    return {
      note: `The lookup gives ${plural(values.size, 'value')}, and must give one. Set a match on its pipe.`,
      failed: true,
    };
  return isWhole
    ? { note: `No row of ${pipe.from} matches the first row.`, failed: true }
    : { note: 'Known when it runs.' };
}

function read({ source, attribute }: Reference, sources: Sources): Reading {
  if (source === 'params') return { value: valueAt(sources.params, attribute) };
  if (source === 'marks') return { note: 'The mark is known when it runs.' };
  if (source === 'secrets') {
    if (!sources.secrets) return {};
    return sources.secrets.includes(attribute)
      ? { value: MASK }
      : { note: `The connection has no secret "${attribute}".`, failed: true };
  }
  const input = sources.inputs.find(({ pipe }) => pipe.name === source);
  if (input) return readPipe(input, attribute, sources);
  if (source === 'run' && attribute !== 'id')
    return { value: runValues('', new Date())[attribute], note: 'for a run that starts now' };
  return [...RUN_OFFERS, ...(sources.atRunTime ?? [])].some((offer) => offer.source === source)
    ? { note: 'Known when it runs.' }
    : {};
}

function resolve(template: string, path: FieldPath, sources: Sources): ReturnType<ReferenceScope['resolve']> {
  const readings = referencesIn(template).map((reference) => read(reference, sources));
  const unknown = readings.find(({ value }) => value === undefined);
  if (unknown) return unknown;
  const valueFor: Resolve = (reference) => read(reference, sources).value ?? null;
  // The requests of `sync` have the settings of a node, two steps down.
  const setting = String(path[path[0] === 'sync' ? 2 : 0] ?? 'match');
  const isEmpty = readings.some(({ value }) => value === null) || fillLoosely(template, valueFor) === '';
  if (isEmpty && sources.isOptional?.(path)) return { note: LEFT_OUT };
  const filled = () => {
    if (setting === 'url') return fillUrl(template, valueFor).replaceAll(encodeComponent(MASK), MASK);
    if (setting === 'body') return fillLoosely(template, valueFor);
    return fill(template, (reference) => requiredText(reference, valueFor, setting));
  };
  try {
    return { text: filled(), note: readings.find(({ note }) => note)?.note };
  } catch (error) {
    return { note: messageOf(error), failed: true };
  }
}

function offersIn(
  source: string,
  attribute: string,
  sample: Json | undefined,
  type = '',
  levels = NESTED_LEVELS,
): Offer[] {
  const detail = [type, sample === undefined ? '' : shorten(textOf(sample), 40)].filter(Boolean).join(' · ');
  const inner = levels > 0 && isJsonObject(sample) ? Object.entries(sample) : [];
  return [
    { source, attribute, detail },
    ...inner.flatMap(([key, value]) => offersIn(source, `${attribute}.${key}`, value, '', levels - 1)),
  ];
}

export function scopeOf(sources: Sources, pipeFrom?: ReferenceScope['pipeFrom']): ReferenceScope {
  const { inputs, params, secrets = [], marks = [], atRunTime = [] } = sources;
  const offers = [
    ...inputs.flatMap(({ pipe, columns, rows, load }): Offer[] =>
      columns?.length
        ? columns.flatMap(({ name, type }) => offersIn(pipe.name, name, rows?.[0]?.[name], type))
        : [
            {
              source: pipe.name,
              detail: columns ? `${pipe.from} has no columns yet` : `Preview ${pipe.from} to list its columns`,
              load: columns ? undefined : load,
            },
          ],
    ),
    ...Object.entries(params).flatMap(([name, value]) => offersIn('params', name, value)),
    ...secrets.map((attribute) => ({ source: 'secrets', attribute, detail: 'secret of the connection' })),
    ...marks.map((attribute) => ({ source: 'marks', attribute, detail: 'incremental mark' })),
    ...[...atRunTime, ...RUN_OFFERS].filter(({ source }) => !inputs.some(({ pipe }) => pipe.name === source)),
  ];
  return {
    offers,
    resolve: (template, path) => resolve(template, path, sources),
    pipeFrom: pipeFrom ?? ((nodeId) => inputs.find(({ pipe }) => pipe.from === nodeId)?.pipe.name),
  };
}
