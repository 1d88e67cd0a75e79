import { catalog } from '@penstock/connectors';
import { fieldSource, type NodeDocument } from '@penstock/model';
import { Layers2, Pencil, RotateCcw, Ungroup } from 'lucide-react';
import { canBeShared, stateSettings, stopSharing } from '../../document/defaults.ts';
import { edit, useDocument } from '../../document/store.ts';
import { revealField } from '../../navigation/navigation.ts';
import { shareSetting } from '../../nodes/sharing.ts';
import { Menu } from '../../ui/index.ts';
import './defaults.css';

const TAGS = { inherited: 'default', merged: 'adds to default', overridden: 'own', unset: 'own', own: undefined };

interface SharingTagProps {
  /** Of one type, and alike in this setting. */
  nodes: [NodeDocument, ...NodeDocument[]];
  name: string;
  label: string;
}

/** Says whether a setting comes from the defaults, and offers to make it one or to go back to it. */
export function SharingTag({ nodes, name, label }: SharingTagProps) {
  const [node] = nodes;
  const ids = nodes.map(({ id }) => id);
  const source = useDocument(({ document }) => {
    const sources = document.nodes.filter(({ id }) => ids.includes(id)).map((own) => fieldSource(document, own, name));
    return sources.find((one) => one !== 'inherited') ?? 'inherited';
  });
  const canShare = source !== 'inherited' && node[name] !== undefined && canBeShared(node.type, name);
  if (source === 'own' && !canShare) return null;
  const { type, title } = catalog.of(node);
  const tag = TAGS[source];
  const hint = {
    inherited: `From the defaults of each ${title}`,
    merged: 'These entries are added to those of the default',
    overridden: 'Differs from the default',
    unset: 'The default is switched off here',
    own: 'Share with other nodes',
  }[source];
  const trigger = (
    <button
      type="button"
      className="sharing-tag"
      data-source={source}
      title={hint}
      aria-label={`${tag ?? 'Share'}: ${label}`}
    >
      <Layers2 aria-hidden />
      {tag}
    </button>
  );
  return (
    <Menu
      trigger={trigger}
      items={[
        source !== 'own' &&
          source !== 'inherited' && {
            label: 'Use the default',
            icon: RotateCcw,
            onSelect: () => edit((document) => stateSettings(document, ids, { [name]: undefined })),
          },
        canShare && {
          label: `Make it the default for each ${title}`,
          icon: Layers2,
          onSelect: () => shareSetting(node, name),
        },
        source !== 'own' && {
          label: 'Edit the default',
          icon: Pencil,
          onSelect: () => revealField({ path: ['defaults', type, name] }),
        },
        source === 'inherited' && {
          label: 'Stop sharing: write it into each node',
          icon: Ungroup,
          onSelect: () => edit((document) => stopSharing(document, type, name)),
        },
      ]}
    />
  );
}
