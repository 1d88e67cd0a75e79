import { isJsonObject, type ModelDocument, progressKey } from '@penstock/model';
import type { ModelSummary, StoredModel } from '@penstock/model/api';
import { type BrokenModel, MarkStore, requireDraft, type SavedModel } from '@penstock/workspace';
import type { Context } from '../context.ts';
import { readExamples } from '../examples.ts';
import { Refusal } from '../failure.ts';
import type { Handlers } from '../http/router.ts';
import { activeSchedule } from '../schedules/scheduler.ts';

const stored = ({ key, revision, document }: SavedModel): StoredModel => ({ key, revision, document });

export function summaryOf(model: SavedModel | BrokenModel): ModelSummary {
  const common = { key: model.key, name: model.key, updatedAt: model.updatedAt.toISOString() };
  if ('problem' in model) return { ...common, scheduled: false, problem: model.problem };
  const { name, description } = model.document;
  return {
    ...common,
    name: typeof name === 'string' && name !== '' ? name : model.key,
    description: typeof description === 'string' ? description : undefined,
    scheduled: activeSchedule(model) !== undefined,
  };
}

/** A model from elsewhere must not run by itself, or take over the runs and marks of one that is here. */
function admit(
  given: ModelDocument,
  others: (SavedModel | BrokenModel)[],
): { document: ModelDocument; notes: string[] } {
  const document = { ...given };
  const notes: string[] = [];
  if (given.schedule && isJsonObject(given.schedule) && given.schedule.enabled !== false) {
    document.schedule = { ...given.schedule, enabled: false };
    notes.push('Its schedule is off until you switch it on.');
  }
  const twin = others.find((other) => 'identity' in other && other.identity === given.id);
  if (twin) {
    document.id = undefined;
    notes.push(`Its id was removed, since "${summaryOf(twin).name}" has the same and they would share runs and marks.`);
  }
  return { document, notes };
}

export function modelHandlers({ workspace, models, access, scheduler, pool }: Context) {
  const marks = new MarkStore(workspace);
  return {
    listModels: async () => (await models.list()).map(summaryOf),
    getModel: async ({ params }) => stored(await models.read(params.model)),
    deleteModel: ({ params }) => models.remove(params.model),
    listExamples: readExamples,
    proposeSync: ({ body, signal }) => pool.perform('proposeSync', { workspace, ...body }, signal),
    detect: ({ body, signal }) => pool.perform('detect', { workspace, ...body }, signal),

    async createModel({ body, request }) {
      const { document, notes } = admit(requireDraft(body.document), await models.list());
      return { ...stored(await models.create(document, access.who(request))), notes };
    },

    async saveModel({ params, body, request }) {
      const edit = { who: access.who(request), action: 'edited', separate: body.separate } as const;
      const { revision } = await models.save(params.model, body, edit);
      return { revision };
    },

    async listAudit({ params, query }) {
      const audit = models.audit((await models.read(params.model)).key);
      return query.node === undefined ? audit.entries() : audit.entriesOf(query.node);
    },

    async restoreModel({ params, body: { revision, to, node }, request }) {
      const current = await models.read(params.model);
      const document = await models.audit(current.key).restored(current.document, Number(params.entry), to, node);
      if (!document) throw new Refusal('not-found', `The audit has no version from ${to} entry ${params.entry}.`);
      return stored(
        await models.save(current.key, { document, revision }, { who: access.who(request), action: 'restored' }),
      );
    },

    getSchedule: async ({ params }) => scheduler.state(await models.read(params.model)),
    listMarks: async ({ params, query }) => marks.list(progressKey(await models.read(params.model), query.environment)),
    resetMarks: async ({ params, query }) =>
      marks.reset(progressKey(await models.read(params.model), query.environment), query.key),
  } satisfies Partial<Handlers>;
}
