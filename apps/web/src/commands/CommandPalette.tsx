import { Command } from 'cmdk';
import { useState } from 'react';
import { useDocument } from '../document/store.ts';
import { type Picking, pick, useNavigation } from '../navigation/navigation.ts';
import { Button, Dialog, Keys } from '../ui/index.ts';
import { type Choice, useChoiceGroups } from './choices.tsx';
import { COMMANDS, isAvailable } from './commands.ts';
import './commands.css';

function titleOf(picking: Picking): string {
  if (picking.for === 'target') return `Connect ${picking.from} to…`;
  if (picking.for === 'node') return picking.from === undefined ? 'Add a node' : `Add a node after ${picking.from}`;
  return picking.for === 'model' ? 'Models' : 'Commands';
}

/** How well a choice fits what was typed: 0 for not at all, and more for a match in its label than in its detail. */
function fitOf({ label, detail = '' }: Choice, search: string): number {
  const typed = search.toLowerCase().trim();
  const holdsAll = (text: string) => typed.split(/\s+/).every((word) => text.toLowerCase().includes(word));
  if (typed === '' || label.toLowerCase() === typed) return 4;
  if (label.toLowerCase().startsWith(typed)) return 3;
  return holdsAll(label) ? 2 : Number(holdsAll(`${label} ${detail}`));
}

function OpenModelActions() {
  const name = useDocument(({ document }) => document.name ?? 'Untitled');
  const { renameModel, copyModel, deleteModel } = COMMANDS;
  return (
    <>
      <span className="grow truncate muted">Open now: {name}</span>
      {Object.entries({ Rename: renameModel, Duplicate: copyModel, Delete: deleteModel }).map(
        ([text, { icon, run }]) => (
          <Button
            key={text}
            icon={icon}
            onClick={() => {
              pick(undefined);
              run();
            }}
          >
            {text}
          </Button>
        ),
      )}
    </>
  );
}

function Picker({ picking }: { picking: Picking }) {
  const [search, setSearch] = useState('');
  const fit = (choice: Choice | undefined) => (choice ? fitOf(choice, search) : 0);
  const groups = useChoiceGroups(picking)
    .map(([heading, choices]) => ({ heading, choices: choices.filter(fit).sort((a, b) => fit(b) - fit(a)) }))
    .filter(({ choices }) => choices.length > 0)
    .sort((a, b) => fit(b.choices[0]) - fit(a.choices[0]));
  const choose = (choice: Choice) => {
    pick(undefined);
    choice.choose();
  };
  return (
    <Dialog
      title={titleOf(picking)}
      size="large"
      footer={picking.for === 'model' && isAvailable(COMMANDS.renameModel) && <OpenModelActions />}
      onClose={() => pick(undefined)}
    >
      <Command className="picker" label="Search" shouldFilter={false} loop>
        <Command.Input className="input" placeholder="Type to search" value={search} onValueChange={setSearch} />
        <Command.List>
          {groups.map(({ heading, choices }) => (
            <Command.Group key={heading} heading={heading}>
              {choices.map((choice) => (
                <Command.Item
                  key={choice.id}
                  value={`${heading}/${choice.id}`}
                  className="menu-item"
                  onSelect={() => choose(choice)}
                >
                  {choice.icon}
                  <span className="picker-label truncate">{choice.label}</span>
                  <span className="grow truncate muted small">{choice.detail}</span>
                  {choice.shortcut && (
                    <span className="muted" aria-hidden>
                      <Keys shortcut={choice.shortcut} />
                    </span>
                  )}
                </Command.Item>
              ))}
            </Command.Group>
          ))}
        </Command.List>
        {groups.length === 0 && <p className="muted">Nothing matches “{search}”.</p>}
      </Command>
    </Dialog>
  );
}

export function CommandPalette() {
  const picking = useNavigation((state) => state.picking);
  return picking ? <Picker key={picking.for} picking={picking} /> : null;
}
