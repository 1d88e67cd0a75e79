import { api, reasonOf } from '../api/client.ts';
import { refresh } from '../api/queries.ts';
import { ask } from '../ui/index.ts';

/** Gives the stored file's path, or nothing if the user keeps a file of that name. */
export async function uploadFile(file: File, replace = false): Promise<string | undefined> {
  try {
    const { path } = await api('uploadFile', { query: { path: file.name, replace }, body: file });
    await refresh('listFiles');
    return path;
  } catch (error) {
    if (reasonOf(error) !== 'conflict' || replace) throw error;
    const question = {
      title: `Replace ${file.name}?`,
      message: 'The files folder has a file of that name.',
      action: 'Replace',
      danger: true,
    };
    return (await ask(question)) ? uploadFile(file, true) : undefined;
  }
}
