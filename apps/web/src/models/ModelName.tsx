import { edit, useDocument } from '../document/store.ts';
import { useDraft } from '../form/useDraft.ts';
import { Input } from '../ui/index.ts';

const rename = (name: string) => edit((document) => ({ ...document, name }));

/** The name counts as it is typed. While the field is empty, the model keeps the last one. */
export function ModelName() {
  const name = useDocument(({ document }) => document.name ?? 'Untitled');
  const [text, setText] = useDraft(name, String, (typed) => typed.trim() || name, rename);
  return (
    <div className="model-name">
      <Input
        className="quiet"
        aria-label="Model name"
        value={text}
        onChange={(event) => setText(event.target.value)}
        onBlur={() => setText(name)}
      />
    </div>
  );
}
