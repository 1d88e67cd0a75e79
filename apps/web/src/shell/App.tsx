import { CircleAlert, Workflow } from 'lucide-react';
import { type DragEvent, useEffect, useLayoutEffect } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { CommandPalette } from '../commands/CommandPalette.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { listenToKeyboard } from '../commands/keyboard.ts';
import { ShortcutsDialog } from '../commands/ShortcutsDialog.tsx';
import { ConnectionsPage } from '../connections/ConnectionsPage.tsx';
import { useDocument } from '../document/store.ts';
import { KeepDialog } from '../keep/KeepDialog.tsx';
import { Message } from '../messages/Message.tsx';
import { openFromAddress, useOpening } from '../models/library.ts';
import { SaveBanner } from '../models/SaveStatus.tsx';
import { importFiles } from '../models/transfer.tsx';
import { useNavigation } from '../navigation/navigation.ts';
import { usePreferences } from '../navigation/preferences.ts';
import { OverviewPage } from '../overview/OverviewPage.tsx';
import { watchProblems } from '../problems/store.ts';
import { StartDialogs } from '../start/StartDialogs.tsx';
import { Boundary, Button, EmptyState, Messages } from '../ui/index.ts';
import { followAddress } from './address.ts';
import { SignedOut } from './SignedOut.tsx';
import { TopBar } from './TopBar.tsx';
import { Workbench } from './Workbench.tsx';
import './shell.css';

function Page() {
  const opening = useOpening();
  const key = useDocument((state) => state.key);
  const page = useNavigation((state) => state.page);
  if (opening.state === 'loading') return <EmptyState busy title="Opening…" />;
  if (opening.state === 'signed-out') return <SignedOut />;
  if (page === 'connections') return <ConnectionsPage />;
  if (page === 'overview')
    return <OverviewPage empty={<NoModels>Each model shows here with its latest runs.</NoModels>} />;
  if (key !== undefined) return <Workbench key={key} />;
  if (opening.state === 'failed') {
    const actions = (
      <>
        <Button onClick={openFromAddress}>Try again</Button>
        <CommandButton command={COMMANDS.openModel} text="Open another model" variant="default" />
      </>
    );
    return (
      <EmptyState icon={CircleAlert} title="The model cannot be opened" actions={actions}>
        <Message text={opening.message} />
      </EmptyState>
    );
  }
  return <NoModels>Paste a URL to collect its rows, or start from a blank canvas.</NoModels>;
}

function NoModels({ children }: { children: string }) {
  const actions = (
    <>
      <CommandButton command={COMMANDS.newModel} text="New model" variant="primary" />
      <CommandButton command={COMMANDS.openModel} text="Open an example" variant="default" />
    </>
  );
  return (
    <EmptyState icon={Workflow} title="No models yet" actions={actions}>
      {children}
    </EmptyState>
  );
}

// Left alone, the browser would leave the editor to show a dropped file.
function takeFiles(event: DragEvent): void {
  if (event.defaultPrevented || !event.dataTransfer.types.includes('Files')) return;
  event.preventDefault();
  if (event.type === 'drop') void importFiles([...event.dataTransfer.files]);
}

export function App() {
  const theme = usePreferences((state) => state.theme);
  const modelName = useDocument(({ key, document }) => (key === undefined ? undefined : document.name));
  const name = useNavigation(({ page }) => page === 'overview') ? 'Overview' : modelName;
  const isSignedIn = useOpening(({ state }) => state !== 'signed-out');
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  useEffect(() => {
    document.title = name ? `${name} · Penstock` : 'Penstock';
  }, [name]);
  useEffect(listenToKeyboard, []);
  useEffect(watchProblems, []);
  useEffect(followAddress, []);
  return (
    <>
      {isSignedIn && <TopBar />}
      <main className="page" onDragOver={takeFiles} onDrop={takeFiles}>
        <SaveBanner />
        <Boundary>
          <Page />
        </Boundary>
      </main>
      <CommandPalette />
      <ShortcutsDialog />
      <StartDialogs />
      <KeepDialog />
      <Messages />
    </>
  );
}
