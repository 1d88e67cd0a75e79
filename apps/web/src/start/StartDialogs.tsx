import { lazy, Suspense, useEffect } from 'react';
import { useDocument } from '../document/store.ts';
import { Dialog } from '../ui/index.ts';
import { StartForm } from './StartForm.tsx';
import { closeStart, useStart } from './start.ts';

// It brings the reader of OpenAPI files, which most visits do not need.
const OperationsDialog = lazy(() => import('./OperationsDialog.tsx'));

export function StartDialogs() {
  const isOpen = useStart((state) => state.isOpen);
  const described = useStart((state) => state.described);
  const isEmpty = useDocument(({ document }) => document.nodes.length === 0);
  // An empty canvas has the same form in its middle.
  useEffect(() => {
    if (!isOpen || !isEmpty) return;
    document.querySelector<HTMLElement>('.start-box textarea')?.focus();
    useStart.setState({ isOpen: false });
  }, [isOpen, isEmpty]);
  if (described)
    return (
      <Suspense>
        <OperationsDialog described={described} />
      </Suspense>
    );
  if (!isOpen || isEmpty) return null;
  return (
    <Dialog
      title="Collect from a URL"
      description="Penstock works out the format, the rows and the paging."
      onClose={closeStart}
    >
      <StartForm />
    </Dialog>
  );
}
