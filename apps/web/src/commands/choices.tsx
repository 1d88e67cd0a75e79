import { catalog } from '@penstock/connectors';
import type { ModelDocument, NodeDocument } from '@penstock/model';
import { environmentNames } from '@penstock/model';
import { useQuery } from '@tanstack/react-query';
import { BookOpen, CalendarClock, Check, CircleAlert, Layers2, Server, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { apiQuery } from '../api/queries.ts';
import { canBeShared } from '../document/defaults.ts';
import { resolvedNodes } from '../document/nodes.ts';
import { selectedNode, useDocument } from '../document/store.ts';
import { createModel, openModel } from '../models/library.ts';
import { currentEnvironment, pickEnvironment } from '../navigation/environment.ts';
import { type Picking, revealField } from '../navigation/navigation.ts';
import { add, wire } from '../nodes/actions.ts';
import { summaryOf } from '../nodes/captions.ts';
import { NODE_KINDS } from '../nodes/kinds.ts';
import { NodeIcon, titleOf } from '../nodes/looks.tsx';
import { shareSetting } from '../nodes/sharing.ts';
import { labelAt } from '../schema/settings.ts';
import { useStepCommands } from '../steps/commands.ts';
import { toastError } from '../ui/index.ts';
import { COMMANDS, type Command, isAvailable } from './commands.ts';

export interface Choice {
  id: string;
  label: string;
  icon: ReactNode;
  detail?: string;
  shortcut?: string;
  choose(): void;
}

type Groups = [heading: string, choices: Choice[]][];

function commandChoice({ label, icon: Icon, shortcut, run }: Command): Choice {
  return { id: label, label, icon: <Icon aria-hidden />, shortcut, choose: run };
}

function typeChoices(prefix: string, place?: Parameters<typeof add>[1]): Choice[] {
  return NODE_KINDS.map((kind) => ({
    id: kind.title,
    label: prefix + kind.title,
    icon: <NodeIcon type={kind.type} settings={kind.starter} />,
    detail: kind.description,
    choose: () => add(kind, place),
  }));
}

function nodeChoices(nodes: NodeDocument[], choose: (id: string) => void): Choice[] {
  return nodes.map((node) => ({
    id: node.id,
    label: titleOf(node),
    icon: <NodeIcon type={node.type} />,
    detail: summaryOf(node),
    choose: () => choose(node.id),
  }));
}

function environmentChoices(document: ModelDocument): Choice[] {
  const others = [...environmentNames(document), undefined].filter((name) => name !== currentEnvironment());
  return others.map((name) => ({
    id: JSON.stringify(name ?? null),
    label: name === undefined ? 'Use no environment' : `Use the environment ${name}`,
    icon: <Server aria-hidden />,
    choose: () => pickEnvironment(name),
  }));
}

/** For each setting that the selected node states itself. */
function sharingChoices(): Choice[] {
  const state = useDocument.getState();
  const node = selectedNode(state);
  const written = state.document.nodes.find(({ id }) => id === node?.id);
  if (!node || !written || !isAvailable(COMMANDS.defaults)) return [];
  return Object.keys(written)
    .filter((name) => name in node && canBeShared(node.type, name) && labelAt(node, [name]))
    .map((name) => ({
      id: name,
      label: `Make ${labelAt(node, [name])} the default`,
      icon: <Layers2 aria-hidden />,
      detail: `For each ${catalog.of(node).title}, as in ${node.id}`,
      choose: () => shareSetting(node, name),
    }));
}

/** What the palette offers, by group. */
export function useChoiceGroups(picking: Picking): Groups {
  const { key: openKey, document } = useDocument();
  const models = useQuery({
    ...apiQuery('listModels', {}),
    enabled: picking.for === 'model' || picking.for === 'command',
  });
  const stepCommands = useStepCommands();
  const examples = useQuery({ ...apiQuery('listExamples', {}), enabled: picking.for === 'model' });
  const modelChoices = (models.data ?? []).map(({ key, name, description, problem, scheduled }): Choice => {
    const Icon = problem ? CircleAlert : key === openKey ? Check : scheduled ? CalendarClock : Workflow;
    const label = (key === openKey && document.name) || name;
    return {
      id: key,
      label,
      icon: <Icon aria-hidden />,
      detail: problem ?? description,
      choose: () => openModel(key).catch(toastError),
    };
  });
  const exampleChoice = ({ key, document: example }: { key: string; document: ModelDocument }): Choice => ({
    id: key,
    label: example.name ?? key,
    icon: <BookOpen aria-hidden />,
    detail: example.description,
    choose: () => createModel(example).catch(toastError),
  });

  switch (picking.for) {
    case 'node':
      return [['Nodes', typeChoices('', picking)]];
    case 'target': {
      const others = resolvedNodes(document).filter(({ id }) => id !== picking.from);
      return [
        ['In this model', nodeChoices(others, (id) => wire(picking.from, id))],
        ['A new node', typeChoices('New ', picking)],
      ];
    }
    case 'model': {
      const absent = examples.data?.filter(
        (example) => !models.data?.some(({ name }) => name === example.document.name),
      );
      return [
        ['Start', [COMMANDS.newModel, COMMANDS.import].map(commandChoice)],
        [models.error?.message ?? 'Models', modelChoices],
        ['Examples', absent?.map(exampleChoice) ?? []],
      ];
    }
    case 'command': {
      const commands = Object.values(COMMANDS).filter(
        (command) => isAvailable(command) && command !== COMMANDS.palette,
      );
      return [
        ['Commands', commands.map(commandChoice)],
        ['Defaults', sharingChoices()],
        ['Environments', isAvailable(COMMANDS.environments) ? environmentChoices(document) : []],
        ['Add', isAvailable(COMMANDS.addNode) ? typeChoices('Add ') : []],
        [
          'Shape the rows',
          stepCommands.map(({ label, detail, icon: Icon, onSelect }) => ({
            id: label,
            label,
            detail,
            icon: Icon && <Icon aria-hidden />,
            choose: onSelect,
          })),
        ],
        ['Go to a node', nodeChoices(resolvedNodes(document), (nodeId) => revealField({ nodeId, path: [] }))],
        ['Open a model', modelChoices],
      ];
    }
  }
}
