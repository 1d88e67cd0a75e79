import { environmentNames } from '@penstock/model';
import { Check, ChevronDown, Dot, Server } from 'lucide-react';
import { menuItem } from '../commands/CommandButton.tsx';
import { COMMANDS } from '../commands/commands.ts';
import { useDocument } from '../document/store.ts';
import { pickEnvironment, useEnvironment } from '../navigation/environment.ts';
import { Button, Menu } from '../ui/index.ts';

/** Shows which environment a run will use. */
export function EnvironmentPicker() {
  const names = environmentNames({ environments: useDocument(({ document }) => document.environments) });
  const picked = useEnvironment();
  const choices = [...names, undefined].map((name) => ({
    label: name ?? 'No environment',
    icon: name === picked ? Check : Dot,
    onSelect: () => pickEnvironment(name),
  }));
  const label = picked ?? 'No environment';
  return (
    <Menu
      align="end"
      trigger={
        <Button
          className="environment-picker"
          variant={names.length > 0 ? 'default' : 'ghost'}
          icon={Server}
          aria-label={`Environment: ${label}`}
          title="The environment that runs and previews use"
          data-picked={picked !== undefined}
        >
          {names.length > 0 && <span className="truncate">{label}</span>}
          <ChevronDown aria-hidden />
        </Button>
      }
      items={[
        ...choices,
        'separator',
        menuItem(COMMANDS.addEnvironment),
        names.length > 0 && menuItem(COMMANDS.environments),
      ]}
    />
  );
}
