import { catalog } from '@penstock/connectors';
import { downstreamOf, type ModelDocument } from '@penstock/model';
import { useMutation } from '@tanstack/react-query';
import { Equal, Sparkles, Upload } from 'lucide-react';
import { useEffect, useMemo, useRef, useState } from 'react';
import { currentDocument, useDocument } from '../../document/store.ts';
import { revealNodes } from '../../navigation/navigation.ts';
import { uploadFile } from '../../nodes/upload.ts';
import { useNodeResult } from '../../runs/store.ts';
import { Button, chooseFiles, Input, Select, Switch, toastError } from '../../ui/index.ts';
import { withFileNode, withLookup } from '../actions.ts';
import { suggestKeys } from '../guesses.ts';
import { type FormProps, useOpenStep, useSample } from './context.ts';
import { ColumnSelect, Lines, optionsOf, Part } from './parts.tsx';

const SAMPLE_ROWS = { own: 200, its: 2000 };

/** Any node that can be read here, or a file. Choosing one that is not wired in adds its pipe. */
export function TableSelect({
  pipe,
  onPipe,
}: {
  pipe: string | undefined;
  onPipe(pipe: string, document: ModelDocument): void;
}) {
  const { nodeId, inputs } = useOpenStep();
  const { nodes, pipes = [] } = useDocument(({ document }) => document);
  const below = downstreamOf(nodeId, pipes).add(nodeId);
  const inputFrom = (id: string) => inputs.find((input) => input.pipe.from === id)?.pipe;
  const chosen = inputs.find((input) => input.pipe.name === pipe)?.pipe.from ?? pipe;
  const options = nodes
    .filter((node) => !below.has(node.id) && (inputFrom(node.id) || catalog.find(node)?.role !== 'destination'))
    .sort((a, b) => Number(inputFrom(a.id)?.kind === 'push') - Number(inputFrom(b.id)?.kind === 'push'))
    .map(({ id }) => ({ value: id, label: inputFrom(id)?.name ?? id }));
  const choose = (from: string, document = currentDocument()) => {
    const wired = withLookup(document, from, nodeId);
    onPipe(wired.pipe, wired.document);
  };
  const upload = useMutation({
    mutationFn: (file: File) => uploadFile(file),
    onError: toastError,
    onSuccess(path) {
      if (path === undefined) return;
      const { id, document } = withFileNode(currentDocument(), path, nodeId);
      choose(id, document);
      revealNodes([id, nodeId]);
    },
  });
  return (
    <div className="step-inputs">
      <Select
        aria-label="Table"
        data-unset={chosen === undefined}
        value={chosen ?? ''}
        options={chosen === undefined ? [{ value: '', label: 'Choose a table…' }, ...options] : options}
        onValue={(from) => choose(from)}
      />
      <Button
        icon={Upload}
        busy={upload.isPending}
        onClick={() => chooseFiles().then(([file]) => file && upload.mutate(file))}
      >
        Upload a file
      </Button>
    </div>
  );
}

export function useLookup(pipe: string | undefined) {
  const input = useOpenStep().inputs.find((each) => each.pipe.name === pipe);
  return { columns: input?.columns ?? [], table: useNodeResult(input?.pipe.from)?.table };
}

export function AppendForm({ step, set }: FormProps<'append'>) {
  return <TableSelect pipe={step.pipe} onPipe={(pipe, document) => set({ pipe }, document)} />;
}

type KeyDraft = [own: string | undefined, its: string | undefined];

const KEEP = { all: 'All rows', matched: 'Only rows with a match', unmatched: 'Only rows without a match' };

export function JoinForm({ step: { pipe, on, keep = 'all', many = false, prefix }, set }: FormProps<'join'>) {
  const { table, columns } = useOpenStep();
  const lookup = useLookup(pipe);
  const [own, its] = [useSample(table, SAMPLE_ROWS.own), useSample(lookup.table, SAMPLE_ROWS.its)];
  const isLoaded = its?.columns.map(({ name }) => name).join() === lookup.columns.map(({ name }) => name).join();
  const suggested = useMemo(
    () => (own && its && isLoaded ? suggestKeys(own, its, pipe ?? '') : []),
    [own?.rows, its?.rows, isLoaded, pipe],
  );
  // The likeliest keys are filled in once for each table, so that an undo is not undone.
  const guessedFor = useRef(on ? pipe : undefined);
  useEffect(() => {
    const [best] = suggested;
    if (!best || on || guessedFor.current === pipe) return;
    guessedFor.current = pipe;
    set({ on: { [best.own]: best.its } });
  });
  // The setting holds only whole pairs.
  const [half, setHalf] = useState<KeyDraft>();
  const pairs: KeyDraft[] = [...Object.entries(on ?? {}), ...(half ? [half] : [])];
  const onItems = (items: KeyDraft[]) => {
    const whole = items.filter((pair) => !pair.includes(undefined));
    guessedFor.current = pipe;
    setHalf(items.find((pair) => pair.includes(undefined)));
    set({ on: whole.length > 0 ? Object.fromEntries(whole) : undefined });
  };
  const others = suggested.filter((pair) => on?.[pair.own] !== pair.its);
  const clashes = lookup.columns.some(
    ({ name }) => !Object.values(on ?? {}).includes(name) && columns.some((column) => column.name === name),
  );
  return (
    <>
      <TableSelect
        pipe={pipe}
        onPipe={(name, document) => set({ pipe: name, on: undefined, prefix: undefined }, document)}
      />
      {pipe !== undefined && (
        <>
          <Part label="Rows match where" name="on">
            <Lines<KeyDraft>
              what="key"
              items={pairs}
              blank={half ? undefined : [undefined, undefined]}
              onItems={onItems}
            >
              {([left, right], change) => (
                <>
                  <ColumnSelect
                    label="Column here"
                    placeholder="Column here…"
                    value={left}
                    without={Object.keys(on ?? {})}
                    onValue={(name) => change([name, right])}
                  />
                  <Equal className="step-arrow" aria-hidden />
                  <ColumnSelect
                    label={`Column in ${pipe}`}
                    placeholder="Column there…"
                    columns={lookup.columns}
                    value={right}
                    onValue={(name) => change([left, name])}
                  />
                </>
              )}
            </Lines>
            {others.map(({ own: left, its: right }) => (
              <Button
                key={`${left} ${right}`}
                size="small"
                variant="ghost"
                icon={Sparkles}
                className="step-more"
                onClick={() => onItems([[left, right]])}
              >
                Try {left} = {right}
              </Button>
            ))}
          </Part>
          <Part label="Keep">
            <Select
              aria-label="Keep"
              value={keep}
              options={optionsOf(KEEP)}
              onValue={(chosen) => set({ keep: chosen === 'all' ? undefined : chosen })}
            />
          </Part>
          {keep !== 'unmatched' && (
            <div className="row">
              <Switch
                aria-label="A row for each match"
                checked={many}
                onCheckedChange={(checked) => set({ many: checked || undefined })}
              />
              <span aria-hidden>A row for each match</span>
            </div>
          )}
          {keep !== 'unmatched' && clashes && (
            <Part label="Before a name that is taken">
              <Input
                aria-label="Prefix"
                placeholder={`${pipe}_`}
                value={prefix ?? ''}
                onChange={({ target }) => set({ prefix: target.value || undefined })}
              />
            </Part>
          )}
        </>
      )}
    </>
  );
}
