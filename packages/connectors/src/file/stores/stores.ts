import type { HttpClient } from '@penstock/http';
import { type Catalog, type Connection, PenstockError } from '@penstock/model';
import { openFolder } from './folder.ts';
import type { FileStore, StoreContext } from './store.ts';

type Opener = (connection: Connection, client: HttpClient, context: StoreContext) => FileStore;

/** How to load the store that each type of connection leads to. */
const STORES: Record<string, () => Promise<Opener>> = {
  s3: async () => (await import('../../s3/store.ts')).openS3,
};

/** The store of that connection, or without one the files folder. */
export async function openStore(name: string | undefined, context: StoreContext, catalog: Catalog): Promise<FileStore> {
  const { client, connection } = name === undefined ? {} : await context.open(name);
  if (!client || !connection) return openFolder(context);
  const open = await STORES[catalog.connectionOf(connection).type]?.();
  if (open) return open(connection, client, context);
  throw new PenstockError(
    `Connection "${name}" is not to a file store. Choose one to an S3 bucket, or none for the files folder.`,
    { field: 'connection' },
  );
}
