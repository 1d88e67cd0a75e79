import { environmentNames } from '@penstock/model';
import {
  Braces,
  Cable,
  CircleDot,
  Copy,
  Database,
  Download,
  Eye,
  FilePlus2,
  Files,
  FlaskConical,
  FolderOpen,
  Keyboard,
  Layers2,
  LayoutList,
  Link,
  ListChecks,
  type LucideIcon,
  Maximize,
  Monitor,
  Moon,
  Network,
  PanelsTopLeft,
  Pencil,
  Play,
  Plug,
  Plus,
  Redo2,
  Search,
  Server,
  Settings2,
  Square,
  SquareDashedMousePointer,
  Sun,
  TestTubeDiagonal,
  Trash2,
  Undo2,
  Upload,
} from 'lucide-react';
import { addEnvironment, nextEnvironmentName } from '../document/environments.ts';
import { appliedDocument } from '../document/slips.ts';
import { currentDocument, edit, select, selectedNode, travel, useDocument } from '../document/store.ts';
import { proposeKeeping } from '../keep/keep.ts';
import { canKeep } from '../keep/plan.ts';
import { copyModel, createEmptyModel, deleteModel } from '../models/library.ts';
import { chooseImport, exportModel } from '../models/transfer.tsx';
import { pickEnvironment } from '../navigation/environment.ts';
import { focusNextPane, pick, revealField, revealNodes, showPage, useNavigation } from '../navigation/navigation.ts';
import { type Theme, usePreferences } from '../navigation/preferences.ts';
import { duplicateSelection, removeSelection, selectAlike, tidyUp } from '../nodes/actions.ts';
import { shareAllSettings } from '../nodes/sharing.ts';
import { run } from '../runs/starting.ts';
import { activeReport, cancel, preview, showTab, useResults } from '../runs/store.ts';
import { runTest, saveAsTest } from '../runs/testing.ts';
import { openStartDialog } from '../start/start.ts';
import { toastError } from '../ui/index.ts';

export interface Command {
  label: string;
  icon: LucideIcon;
  shortcut?: string;
  /** Where its shortcut works: also while typing, or only on the canvas. By default anywhere but in a field. */
  reach?: 'fields' | 'canvas';
  danger?: boolean;
  when?(): boolean;
  run(): void;
}

const hasModel = () => useDocument.getState().key !== undefined && useNavigation.getState().page === 'editor';
const selection = () => useDocument.getState().selection;
const oneNode = () => selectedNode(useDocument.getState())?.id;
const hasOneNode = () => hasModel() && oneNode() !== undefined;

type Extras = Omit<Command, 'label' | 'icon' | 'run'>;

function command(label: string, icon: LucideIcon, action: () => unknown, extras: Extras = {}): Command {
  const run = () => void new Promise((resolve) => resolve(action())).catch(toastError);
  return { label, icon, run, when: hasModel, ...extras };
}

const always = { when: undefined };
const setTheme = (theme: Theme) => () => usePreferences.setState({ theme });
const previewTarget = () => oneNode() ?? currentDocument().pipes?.[selection().pipes[0] ?? -1]?.to;
const toggleView = () => useNavigation.setState(({ view }) => ({ view: view === 'json' ? 'canvas' : 'json' }));

function newEnvironment(): void {
  const name = nextEnvironmentName(currentDocument());
  edit((document) => addEnvironment(document, name));
  // A later one may be for production, and a model that has run must not lose sight of its progress unasked.
  const hasRun = useResults.getState().reports.some(({ mode }) => mode === 'run');
  if (environmentNames(currentDocument()).length === 1 && !hasRun) pickEnvironment(name);
  revealField({ path: ['environments', name] });
}

/** All that the buttons, menus, shortcuts and the command palette can do. */
export const COMMANDS = {
  preview: command('Preview', Eye, () => preview(previewTarget()), { shortcut: 'Ctrl+Enter', reach: 'fields' }),
  run: command('Run', Play, () => run(), { shortcut: 'Ctrl+Shift+Enter', reach: 'fields' }),
  runSelected: command('Run this node', Play, () => run({ only: selection().nodes }), { when: hasOneNode }),
  runSeveral: command('Run these nodes', Play, () => run({ only: selection().nodes }), {
    when: () => hasModel() && selection().nodes.length > 1,
  }),
  dryRun: command('Dry run', FlaskConical, () => run({ mode: 'dry-run' })),
  saveAsTest: command('Save as a test', CircleDot, saveAsTest),
  runTest: command('Run test', TestTubeDiagonal, () => runTest()),
  cancel: command('Cancel the run', Square, () => cancel(), {
    when: () => activeReport(useResults.getState()) !== undefined,
  }),
  addNode: command('Add a node…', Plus, () => pick({ for: 'node' }), { shortcut: 'N' }),
  fromUrl: command('Add from a URL or curl command…', Link, () => openStartDialog()),
  connect: command('Connect to…', Cable, () => pick({ for: 'target', from: oneNode() ?? '' }), {
    shortcut: 'C',
    when: hasOneNode,
  }),
  keep: command('Keep in a database…', Database, () => proposeKeeping(oneNode() ?? ''), {
    when: () => hasModel() && canKeep(currentDocument(), oneNode()),
  }),
  rename: command('Rename', Pencil, () => revealField({ nodeId: oneNode(), path: ['title'] }), {
    shortcut: 'F2',
    reach: 'fields',
    when: hasOneNode,
  }),
  duplicate: command('Duplicate', Copy, duplicateSelection, {
    shortcut: 'Ctrl+D',
    when: () => hasModel() && selection().nodes.length > 0,
  }),
  remove: command('Delete', Trash2, removeSelection, {
    shortcut: 'Delete',
    reach: 'canvas',
    danger: true,
    when: () => hasModel() && selection().nodes.length + selection().pipes.length > 0,
  }),
  selectAll: command(
    'Select all nodes',
    SquareDashedMousePointer,
    () => select({ nodes: currentDocument().nodes.map(({ id }) => id) }),
    {
      shortcut: 'Ctrl+A',
      reach: 'canvas',
    },
  ),
  selectAlike: command('Select all of this type', SquareDashedMousePointer, selectAlike, {
    when: () => hasModel() && selection().nodes.length > 0,
  }),
  undo: command('Undo', Undo2, () => travel('undo'), { shortcut: 'Ctrl+Z' }),
  redo: command('Redo', Redo2, () => travel('redo'), { shortcut: 'Ctrl+Shift+Z' }),
  tidy: command('Tidy the layout', Network, tidyUp, { shortcut: 'T' }),
  fit: command('Fit to view', Maximize, () => revealNodes([]), { shortcut: 'F' }),
  view: command('Switch between canvas and JSON', Braces, toggleView, { shortcut: 'J' }),
  problems: command('Show problems', ListChecks, () => showTab('problems'), { shortcut: 'P' }),
  nextPane: command('Go to the next pane', PanelsTopLeft, focusNextPane, { shortcut: 'F6', reach: 'fields' }),
  settings: command('Model settings and parameters', Settings2, () => revealField({ path: ['params'] })),
  defaults: command('Edit the defaults', Layers2, () => revealField({ path: ['defaults'] })),
  shareSettings: command('Move what the nodes share into defaults', Layers2, shareAllSettings),
  environments: command('Edit the environments', Server, () => revealField({ path: ['environments'] })),
  addEnvironment: command('Add an environment', Plus, newEnvironment),
  openModel: command('Open a model…', FolderOpen, () => pick({ for: 'model' }), {
    ...always,
    shortcut: 'Ctrl+O',
    reach: 'fields',
  }),
  newModel: command('New model', FilePlus2, createEmptyModel, always),
  renameModel: command('Rename this model', Pencil, () => revealField({ path: ['name'] })),
  copyModel: command('Duplicate this model', Files, () => copyModel()),
  deleteModel: command('Delete this model…', Trash2, deleteModel, { danger: true }),
  import: command('Import a model, Bruin asset or OpenAPI file', Upload, chooseImport, always),
  export: command('Export the model as JSON', Download, () => appliedDocument() && exportModel()),
  overview: command('Overview of all models', LayoutList, () => showPage('overview'), { ...always, shortcut: 'O' }),
  connections: command('Manage connections', Plug, () => showPage('connections'), always),
  lightTheme: command('Light theme', Sun, setTheme('light'), always),
  darkTheme: command('Dark theme', Moon, setTheme('dark'), always),
  systemTheme: command("The system's theme", Monitor, setTheme('system'), always),
  shortcuts: command('Keyboard shortcuts', Keyboard, () => useNavigation.setState({ showsShortcuts: true }), {
    ...always,
    shortcut: '?',
  }),
  palette: command('Command palette', Search, () => pick({ for: 'command' }), {
    ...always,
    shortcut: 'Ctrl+K',
    reach: 'fields',
  }),
};

export const isAvailable = ({ when }: Command): boolean => when?.() ?? true;

/** What a node's or pipe's menu offers. */
export function selectionCommands(): Command[] {
  const { preview, runSelected, runSeveral, connect, rename, selectAlike, duplicate, remove } = COMMANDS;
  return [
    ...(hasOneNode() ? [preview] : []),
    runSelected,
    runSeveral,
    connect,
    rename,
    selectAlike,
    duplicate,
    remove,
  ].filter(isAvailable);
}
