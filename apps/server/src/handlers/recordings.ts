import path from 'node:path';
import { readRecording, recordingFolder, summaryOfRecording } from '@penstock/engine';
import type { RecordingSummary } from '@penstock/model';
import type { Context } from '../context.ts';
import type { Handlers } from '../http/router.ts';

export function recordingHandlers({ workspace, filesDir, models, pool, access }: Context) {
  const open = async (key: string) => {
    const model = await models.read(key);
    return { ...model, folder: recordingFolder(path.join(models.dir, `${model.key}.json`)) };
  };
  const shown = (recording: RecordingSummary | undefined) =>
    recording && { ...recording, folder: path.relative(workspace, recording.folder) };
  return {
    async getRecording({ params }) {
      const { folder } = await open(params.model);
      const recording = await readRecording(folder);
      return { recording: shown(recording && summaryOfRecording(folder, recording)) };
    },

    async saveRecording({ params, body, request, signal }) {
      const { document, identity, folder } = await open(params.model);
      const trigger = access.hasBearer(request) ? 'api' : 'editor';
      const order = { document, ...body, workspace, filesDir, identity, folder, trigger } as const;
      const { report, recording } = await pool.perform('record', order, signal);
      return { report, recording: shown(recording) };
    },

    async runTest({ params, body, signal }) {
      const { document, folder } = await open(params.model);
      return pool.perform('test', { document, ...body, folder }, signal);
    },
  } satisfies Partial<Handlers>;
}
