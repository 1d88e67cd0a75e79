import { jsonAnswer } from '@penstock/testkit';

export const SINCE = { incremental: { field: 't', param: 'since' } };
export const events = (...ids) => ids.map((id) => ({ id, t: id * 10 }));
export const sql = (query, id = 'query') => ({ id, type: 'sql', query });

/** Serves those of `rows`, as they are by then, whose `t` is at least `?since`. */
export const source = (rig, rows) => rig.serve(({ query }) => jsonAnswer(rows.filter(({ t }) => !(t < query.since))));

/** Keeps the rows that it gets. `refusal(row)` may give a status in place of that. */
export async function inbox(rig) {
  const box = await rig.serve((request) => {
    const rows = [JSON.parse(request.text)].flat();
    const status = box.refusal?.(rows[0], request);
    if (status) return { status };
    box.rows.push(...rows);
    return jsonAnswer({ number: box.rows.length });
  });
  return Object.assign(box, { rows: [], ids: () => box.rows.map(({ id }) => id) });
}

/** A model whose pipes are pairs of ids, with any more settings third. */
export const wired = (nodes, ...pipes) => ({
  penstock: 1,
  nodes,
  pipes: pipes.map(([from, to, more]) => ({ from, to, ...more })),
});
