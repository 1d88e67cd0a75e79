import { escapeTemplate, formatBytes, parseTemplate } from '@penstock/model';
import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, FolderOpen, Upload } from 'lucide-react';
import type { DragEvent } from 'react';
import { apiFile } from '../../api/client.ts';
import { apiQuery } from '../../api/queries.ts';
import { type ControlProps, Field } from '../../form/index.ts';
import { TemplateInput } from '../../form/TemplateInput.tsx';
import { asText } from '../../form/texts.ts';
import { uploadFile } from '../../nodes/upload.ts';
import { useNodeResult } from '../../runs/store.ts';
import { Button, chooseFiles, download, Menu, toastError } from '../../ui/index.ts';

export function FileField({
  spec,
  path,
  value,
  onChange,
  isRead,
  nodeId,
}: ControlProps & { isRead: boolean; nodeId: string }) {
  const files = useQuery(apiQuery('listFiles', {})).data ?? [];
  const written = useNodeResult(nodeId)?.report.file;
  const text = asText(value);
  const file = [parseTemplate(text).join(''), written]
    .map((wanted) => files.find((entry) => entry.path === wanted))
    .find(Boolean);
  const choose = (chosen: string | undefined) => chosen !== undefined && onChange(escapeTemplate(chosen));
  const upload = useMutation({
    mutationFn: (chosen: File) => uploadFile(chosen),
    onSuccess: choose,
    onError: toastError,
  });
  const take = ([chosen]: File[]) => chosen && upload.mutate(chosen);
  const onDrop = (event: DragEvent) => {
    if (!isRead || event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  };
  const save = (name: string) =>
    apiFile('downloadFile', { query: { path: name } }).then(
      (blob) => download(blob, name.split('/').at(-1)),
      toastError,
    );
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dropping is a short cut for the Upload button
    <div className="field" onDrop={onDrop}>
      <Field label={spec.title} help={spec.description} path={path}>
        {(input) => (
          <TemplateInput
            {...input}
            path={path}
            placeholder={spec.placeholder}
            value={text}
            onValue={(typed) => onChange(typed || undefined)}
          />
        )}
      </Field>
      <div className="row">
        {isRead && (
          <Button icon={Upload} busy={upload.isPending} onClick={() => chooseFiles().then(take)}>
            Upload
          </Button>
        )}
        {isRead && files.length > 0 && (
          <Menu
            trigger={<Button icon={FolderOpen}>Choose</Button>}
            items={files.map((entry) => ({ label: entry.path, onSelect: () => choose(entry.path) }))}
          />
        )}
        {(file || !isRead) && (
          <Button icon={Download} disabled={!file} onClick={() => file && save(file.path)}>
            Download
          </Button>
        )}
        <span className="muted small truncate">
          {file ? `${file.path} · ${formatBytes(file.size)}` : !isRead && 'A run writes the file.'}
        </span>
      </div>
    </div>
  );
}
