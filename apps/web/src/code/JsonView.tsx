import { json } from '@codemirror/lang-json';
import { foldGutter } from '@codemirror/language';
import { catalog } from '@penstock/connectors';
import { formatModelFile, InvalidError, type ModelDocument, parseWrittenJson } from '@penstock/model';
import { mergeChange } from '../document/merge.ts';
import { errorsOf, isDrawable } from '../document/shape.ts';
import { edit, useDocument } from '../document/store.ts';
import { useJsonText, useSlip } from '../form/useJsonText.ts';
import { Button, Notice } from '../ui/index.ts';
import { CodeEditor } from './CodeEditor.tsx';

const EXTENSIONS = [json(), foldGutter()];
const WHOLE_MODEL = { path: [] };

function parse(text: string): ModelDocument {
  const document = parseWrittenJson(text);
  if (isDrawable(document)) return document;
  throw new InvalidError(errorsOf(document).slice(0, 3).join('\n'));
}

/** The model as its file. Text that is no model changes nothing until it is mended. */
export default function JsonView() {
  const document = useDocument((state) => state.document);
  // Edits made elsewhere while the text had a slip are not in it, and must outlast its mending.
  const base = useSlip(WHOLE_MODEL)?.base ?? document;
  const { text, error, setText, discard } = useJsonText(document, {
    place: WHOLE_MODEL,
    base,
    format: (model) => formatModelFile(model, catalog),
    parse,
    onChange: (changed) => edit((now) => mergeChange({ base, changed, now }).document),
  });
  const revert = (
    <Button size="small" onClick={discard}>
      Revert
    </Button>
  );
  return (
    <div className="json-view">
      <CodeEditor label="Model as JSON" value={text} onValue={setText} extensions={EXTENSIONS} />
      {error !== undefined && (
        <Notice tone="danger" actions={revert}>
          <strong>Not applied.</strong> {error}
        </Notice>
      )}
    </div>
  );
}
