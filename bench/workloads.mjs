// What is measured, and how Penstock is set up for it. `scale` multiplies the job.
import path from 'node:path';

const CONCURRENCY = 16;

export const chain = (...nodes) => ({
  penstock: 1,
  nodes,
  pipes: nodes.slice(1).map((node, index) => ({ from: nodes[index].id, to: node.id })),
});
export const collector = (id, url, settings) => ({ id, type: 'http-collector', url, ...settings });
export const toParquet = { id: 'save', type: 'file-exporter', path: 'out.parquet' };

/** Has the API make a file ahead of the runs that are timed. */
export async function sourceFile({ api, scratch }, name, rows) {
  const url = `${api}/${name}?rows=${rows}`;
  await fetch(url, { method: 'HEAD' });
  return { url, file: path.join(scratch, `${rows}-${name}`) };
}

export function workloads(api, scale = 1) {
  const csv = (rows) => `${api}/rows.csv?rows=${rows}`;
  const cursor = `${api}/cursor?pages=${200 * scale}&size=1000`;
  const pages = `${api}/pages?pages=${200 * scale}&size=100&delay=50`;
  const ids = `${api}/ids?count=${2000 * scale}`;
  const item = `${api}/item?delay=20&id=`;
  return [
    {
      name: 'csv',
      title: 'One CSV of 1,000,000 rows → Parquet',
      rows: 1_000_000 * scale,
      urls: { source: csv(1_000_000 * scale) },
      model: chain(collector('get', csv(1_000_000 * scale)), toParquet),
      targets: { faster: 6, overFloor: 1.5 },
    },
    {
      name: 'cursor',
      title: '200 cursor pages of 1,000 rows → Parquet',
      rows: 200_000 * scale,
      urls: { source: cursor },
      model: chain(
        collector('get', cursor, { rootPath: 'data', paging: { type: 'cursor', param: 'cursor', path: 'next' } }),
        toParquet,
      ),
      targets: { faster: 1.5, overFloor: 1.5 },
    },
    {
      name: 'pages',
      title: '200 numbered pages of 100 rows, 50 ms each → Parquet',
      rows: 20_000 * scale,
      urls: { source: pages },
      model: chain(
        collector('get', pages, {
          rootPath: 'data',
          paging: { type: 'page', param: 'page' },
          concurrency: CONCURRENCY,
        }),
        toParquet,
      ),
      targets: { faster: 8, overFloor: 1.5 },
    },
    {
      name: 'children',
      title: '2,000 child requests, 20 ms each → Parquet',
      rows: 2000 * scale,
      urls: { source: ids, item },
      model: chain(collector('ids', ids), collector('get', `${item}$in.id`, { concurrency: CONCURRENCY }), toParquet),
      targets: { faster: 1.15, overFloor: 1.15 },
    },
    {
      name: 'posts',
      title: '200,000 CSV rows → POSTs of 500',
      rows: 200_000 * scale,
      urls: { source: csv(200_000 * scale), inbox: `${api}/inbox` },
      model: chain(collector('get', csv(200_000 * scale)), {
        id: 'send',
        type: 'http-exporter',
        url: `${api}/inbox`,
        maxLength: 500,
      }),
      targets: { faster: 2, overFloor: 1.5 },
    },
  ];
}

export const oneRow = (api) => chain(collector('get', `${api}/item?id=1`));

export const millionRows = (api) => chain(collector('get', `${api}/rows.csv?rows=1000000`));

export const latencyBound = (api) =>
  chain(
    collector('get', `${api}/cursor?pages=20&size=10&delay=100`, {
      rootPath: 'data',
      paging: { type: 'cursor', param: 'cursor', path: 'next' },
    }),
  );
