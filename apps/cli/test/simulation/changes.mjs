// What happens between runs. Each takes the world and a number that picks a row or an exporter, and says what it did.
import { isHttp } from './history.mjs';

const nth = (items, which) => items[which % items.length];

function changeRow({ source }, rows, which, qty) {
  const row = nth(rows, which);
  if (!row) return undefined;
  source.change(row.id, qty);
  return `row ${row.id} becomes version ${row.v + 1}${(qty ?? row.qty) < 0 ? ', which receivers refuse' : ''}`;
}

export const CHANGES = {
  add: ({ source }) => `row ${source.add()} is added`,
  'add late': ({ source, design }) =>
    `row ${source.add({ lateBy: design.lookback })} is added, as late as the lookback allows`,
  'add bad': ({ source }) => `row ${source.add({ qty: -1 })} is added, which receivers refuse`,
  change: (world, which) => changeRow(world, world.source.rows, which),
  spoil: (world, which) => changeRow(world, world.source.rows, which, -1),
  correct: (world, which) =>
    changeRow(
      world,
      world.source.rows.filter(({ qty }) => qty < 0),
      which,
      1,
    ),
  delete({ source }, which) {
    // Under numbered pages, a deletion beside an addition moves rows in a way that no client can see.
    if (source.visible(false).length < 3 || source.paging === 'offset' || source.paging === 'page') return undefined;
    const { id } = nth(source.rows, which);
    source.delete(id);
    return `row ${id} is deleted`;
  },

  refuse({ source, api }, which) {
    const { id } = nth(source.rows, which);
    api.refused.add(id);
    return `receivers refuse row ${id}`;
  },
  accept({ api }) {
    api.refused.clear();
    return 'receivers accept all good rows';
  },
  'expire cursors'({ source }) {
    source.expireCursors();
    return 'cursors expire';
  },
  gate({ api, design }) {
    design.isGateOpen = !design.isGateOpen;
    api.isGateOpen = design.isGateOpen;
    return `the second exporter's gate ${design.isGateOpen ? 'opens' : 'shuts'}`;
  },
  async drop({ design, stores, oracle }, which) {
    const exporter = nth(
      design.exporters().filter((each) => !isHttp(each)),
      which,
    );
    if (!exporter) return undefined;
    await stores.drop(exporter);
    oracle.forget(exporter);
    return `${exporter.target} is deleted`;
  },

  'page size': ({ design }) => `the page size becomes ${++design.pageSize}`,
  token: ({ design }) => `the token in a parameter is rotated (${++design.token})`,
  rename({ design }) {
    design.suffix += 'x';
    return 'all nodes are renamed';
  },
  lookback({ design }) {
    design.lookback += 25;
    return `the lookback becomes ${design.lookback}`;
  },
  'wider filter'({ design }) {
    design.isWide = true;
    return 'the filter takes in every fourth row too';
  },
  'batch size'({ design }, which) {
    const exporter = nth(design.all.slice(0, design.inUse), which);
    if (exporter.kind !== 'post') return undefined;
    exporter.batch = (exporter.batch % 3) + 1;
    return `exporter ${exporter.letter} sends batches of ${exporter.batch}`;
  },
  target({ design }, which) {
    const exporter = nth(design.all.slice(0, design.inUse), which);
    exporter.moved = 1 - exporter.moved;
    return `exporter ${exporter.letter} is pointed at ${exporter.letter}${exporter.moved}`;
  },
  parameter({ design }) {
    design.site = design.site === 'north' ? 'south' : 'north';
    return `the default of the parameter site becomes ${design.site}`;
  },
  'one more exporter'({ design }) {
    if (design.inUse === 2) return undefined;
    design.inUse = 2;
    return 'exporter b is added';
  },
};
