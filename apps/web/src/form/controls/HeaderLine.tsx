import { type FieldPath, formatPath, headerNameProblem, ignoredReason } from '@penstock/model';
import { GripVertical, MessageSquareText, X } from 'lucide-react';
import { type ClipboardEvent, type DragEvent, type KeyboardEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { Badge, Button, IconButton, SuggestInput, Switch, Tooltip } from '../../ui/index.ts';
import { hasError, useProblems } from '../context.ts';
import { ProblemLines } from '../Field.tsx';
import { COMMON_HEADERS, exampleValue, type HeaderDraft, parseHeaderLines } from '../headerRows.ts';
import { TemplateInput } from '../TemplateInput.tsx';
import { keepFocusInRow } from './Rows.tsx';

interface HeaderLineProps {
  row: HeaderDraft;
  index: number;
  path: FieldPath;
  /** The blank row at the end. */
  isNew: boolean;
  /** It is stored encrypted, so a credential may be typed into it. */
  isSecret?: boolean;
  /** The index of the row that is being dragged. */
  dragged: number | undefined;
  onDrag(index: number | undefined): void;
  onMove(from: number, to: number): void;
  onPaste(event: ClipboardEvent): void;
  onChange(changes: Partial<HeaderDraft>): void;
  onRemove(): void;
}

export function HeaderLine(props: HeaderLineProps) {
  const { row, index, path, isNew, isSecret, dragged, onDrag, onMove, onPaste, onChange, onRemove } = props;
  const label = `Header ${index + 1}`;
  const enabled = row.enabled !== false;
  const badName = enabled && !isNew ? headerNameProblem(row.name) : undefined;
  const ignored = enabled && !badName ? ignoredReason(row) : undefined;
  const valueProblems = useProblems([...path, 'value']);
  const [split] = badName && row.value === '' ? parseHeaderLines(row.name) : [];

  const [describing, setDescribing] = useState(false);
  const description = useRef<HTMLInputElement>(null);
  const describe = () => {
    flushSync(() => setDescribing(true));
    description.current?.focus();
  };

  const [isOver, setIsOver] = useState(false);
  const takesDrop = dragged !== undefined && dragged !== index && !isNew;
  const onDragOver = (event: DragEvent) => {
    if (takesDrop) event.preventDefault();
    setIsOver(takesDrop);
  };
  const onDrop = (event: DragEvent) => {
    setIsOver(false);
    if (!takesDrop) return;
    event.preventDefault();
    onMove(dragged, index);
  };
  const moveByKey = (event: KeyboardEvent) => {
    if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
    event.preventDefault();
    onMove(index, index + (event.key === 'ArrowUp' ? -1 : 1));
  };

  return (
    <li
      className="header-row"
      data-field={formatPath(path)}
      data-unused={!enabled || ignored !== undefined}
      data-drop={isOver && takesDrop ? (dragged < index ? 'after' : 'before') : undefined}
      onDragOver={onDragOver}
      onDragLeave={() => setIsOver(false)}
      onDrop={onDrop}
      onPasteCapture={(event) => event.target !== description.current && onPaste(event)}
    >
      <div className="header-lead">
        {!isNew && (
          <>
            <Tooltip text="Drag, or press ↑ or ↓, to reorder">
              <button
                type="button"
                className="header-grip"
                aria-label={`Reorder ${label}`}
                draggable
                onDragStart={(event) => {
                  event.dataTransfer.setDragImage(event.currentTarget.closest('li') ?? event.currentTarget, 8, 14);
                  // Firefox starts no drag without data.
                  event.dataTransfer.setData('application/x-penstock-header', row.name);
                  onDrag(index);
                }}
                onDragEnd={() => onDrag(undefined)}
                onKeyDown={moveByKey}
              >
                <GripVertical aria-hidden />
              </button>
            </Tooltip>
            <Switch
              aria-label={`Send ${label}`}
              checked={enabled}
              onCheckedChange={(on) => onChange({ enabled: on ? undefined : false })}
            />
          </>
        )}
      </div>
      <SuggestInput
        className="mono"
        aria-label={`${label} name`}
        aria-invalid={badName !== undefined}
        placeholder={isNew ? 'Add a header' : 'Name'}
        value={row.name}
        choices={COMMON_HEADERS}
        onValue={(name) => onChange({ name })}
      />
      <div data-field={formatPath([...path, 'value'])}>
        <TemplateInput
          aria-label={`${label} value`}
          aria-invalid={hasError(valueProblems)}
          placeholder={exampleValue(row.name) ?? (isSecret ? 'Value' : 'Value, or $ for a column')}
          path={[...path, 'value']}
          unused={!enabled || ignored !== undefined}
          value={row.value}
          onValue={(value) => onChange({ value })}
        />
      </div>
      <div className="header-actions">
        {!isNew && (
          <>
            <IconButton icon={MessageSquareText} size="small" label={`Describe ${label}`} onClick={describe} />
            <IconButton
              icon={X}
              size="small"
              label={`Remove ${label}`}
              onClick={(event) => {
                keepFocusInRow(event);
                onRemove();
              }}
            />
          </>
        )}
      </div>
      <div className="header-notes">
        {(describing || row.description) && (
          <input
            ref={description}
            className="header-description"
            aria-label={`${label} description`}
            placeholder="What this header is for"
            value={row.description ?? ''}
            onChange={(event) => onChange({ description: event.target.value || undefined })}
            onFocus={() => setDescribing(true)}
            onBlur={() => setDescribing(false)}
          />
        )}
        <ProblemLines problems={[...(badName ? [{ path, message: badName }] : []), ...valueProblems]} />
        {split?.value && (
          <Button size="small" onClick={() => onChange(split)}>
            Split into name and value
          </Button>
        )}
        {ignored && (
          <p className="field-help">
            <Badge tone="warning">ignored</Badge> Not sent: {ignored}.
          </p>
        )}
      </div>
    </li>
  );
}
