import { environmentNames, inEnvironment, type JsonObject, type ModelDocument, PenstockError } from '@penstock/model';
import { overridesOf } from '../document/environments.ts';
import type { Connections } from './connections.ts';

export const paramsIn = (document: ModelDocument, environment: string | undefined): JsonObject =>
  inEnvironment(document, environment).params ?? {};

/** Puts a new secret of a connection also into those that stand for it in the environments, each with its value there. */
export function shareSecret(
  document: ModelDocument,
  connections: Connections,
  { connection, secret }: { connection: string; secret: string },
  valueIn: (environment: string) => string,
): void {
  for (const environment of environmentNames(document)) {
    const used = String(overridesOf(document, environment, 'connections')[connection] ?? connection);
    const { secrets } = connections.open(used);
    const value = valueIn(environment);
    if ((secrets[secret] ?? value) !== value) {
      throw new PenstockError(
        `"${secret}" has another value in ${environment}, and connection "${used}" can hold only one. Give ${environment} a connection of its own first.`,
      );
    }
    secrets[secret] = value;
  }
}
