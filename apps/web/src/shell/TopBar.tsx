import { ArrowLeft, ChevronDown, Ellipsis } from 'lucide-react';
import { useStore } from 'zustand';
import { CommandButton, menuItem } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { useDocument } from '../document/store.ts';
import { ModelName } from '../models/ModelName.tsx';
import { SaveStatus } from '../models/SaveStatus.tsx';
import { showPage, useNavigation } from '../navigation/navigation.ts';
import { RunControls } from '../results/RunControls.tsx';
import { Button, IconButton, inThisTab, Menu, Segments, Tooltip } from '../ui/index.ts';
import { EnvironmentPicker } from './EnvironmentPicker.tsx';

const VIEWS = [
  { value: 'canvas', label: 'Canvas' },
  { value: 'json', label: 'JSON' },
] as const;

function ModelTools() {
  const canUndo = useStore(useDocument.temporal, ({ pastStates }) => pastStates.length > 0);
  const canRedo = useStore(useDocument.temporal, ({ futureStates }) => futureStates.length > 0);
  const view = useNavigation((state) => state.view);
  return (
    <>
      <ModelName />
      <SaveStatus />
      <span className="grow" />
      <div className="row tight">
        <CommandButton command={COMMANDS.undo} disabled={!canUndo} />
        <CommandButton command={COMMANDS.redo} disabled={!canRedo} />
      </div>
      <Segments
        label="View"
        value={view}
        options={VIEWS}
        onValue={(chosen) => useNavigation.setState({ view: chosen })}
      />
    </>
  );
}

export function TopBar() {
  const hasModel = useDocument(({ key }) => key !== undefined);
  const page = useNavigation((state) => state.page);
  const isEditing = page === 'editor';
  const { newModel, copyModel, deleteModel, lightTheme, darkTheme, systemTheme, shortcuts } = COMMANDS;
  return (
    <header className="top-bar">
      <h1>
        <Tooltip text={COMMANDS.overview.label} shortcut={COMMANDS.overview.shortcut}>
          <a
            className="brand"
            href="/?page=overview"
            aria-current={page === 'overview' && 'page'}
            onClick={inThisTab(COMMANDS.overview.run)}
          >
            <img src="/icon.svg" alt="" width={22} height={22} />
            <span>Penstock</span>
          </a>
        </Tooltip>
      </h1>
      {isEditing || !hasModel ? (
        <Button variant="ghost" aria-haspopup="dialog" onClick={COMMANDS.openModel.run}>
          Models
          <ChevronDown aria-hidden />
        </Button>
      ) : (
        <Button variant="ghost" icon={ArrowLeft} onClick={() => showPage('editor')}>
          Back to the model
        </Button>
      )}
      {hasModel && isEditing ? <ModelTools /> : <span className="grow" />}
      <div className="row tight">
        <CommandButton command={COMMANDS.import} text="Import" />
        {hasModel && isEditing && <CommandButton command={COMMANDS.export} text="Export JSON" />}
        <CommandButton command={COMMANDS.connections} text="Connections" aria-pressed={page === 'connections'} />
        <CommandButton command={COMMANDS.palette} />
        <Menu
          align="end"
          trigger={<IconButton icon={Ellipsis} label="More" />}
          items={[
            ...[newModel, copyModel, deleteModel].map(menuItem),
            'separator',
            ...[lightTheme, darkTheme, systemTheme].map(menuItem),
            'separator',
            menuItem(shortcuts),
          ]}
        />
      </div>
      <div className="row" hidden={!hasModel || !isEditing}>
        <EnvironmentPicker />
        <RunControls />
      </div>
    </header>
  );
}
