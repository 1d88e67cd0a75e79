import { rm, stat } from 'node:fs/promises';
import path from 'node:path';
import {
  type Catalog,
  type Connection,
  connectionVariable,
  InvalidError,
  isJsonObject,
  messageOf,
  PenstockError,
  parseJson,
  shorten,
  stringifyJson,
} from '@penstock/model';
import { listFolder, readIfPresent, unlessMissing, writeAtomic } from '../atomic.ts';
import { openVault } from '../vault.ts';
import { connectionFromAirflow } from './airflow.ts';
import { maskConnection, unmask } from './masking.ts';
import { checkConnection, connectionFromText, parseSecretJson } from './parse.ts';
import { connectionState, PRIVATE_FILE, unseal } from './state.ts';

const CONNECTION_VERSION = 1;
const NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_. -]{0,63}$/u;

interface ConnectionSummary {
  name: string;
  source: 'environment' | 'saved' | 'airflow';
  /** Its type. */
  kind: string;
  /** Masked. */
  url: string;
  authType?: string;
  /** Why it cannot be used. */
  problem?: string;
}

const airflowVariable = (name: string): string => connectionVariable(name).replace(/^PENSTOCK/, 'AIRFLOW');

/** Names that differ only in case or punctuation share a variable, so they are one connection's. */
const identityOf = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '_')
    .slice(0, 64);

/** The connections of a workspace. A PENSTOCK_CONN_ variable beats a saved one, which beats Airflow's variable. */
export class ConnectionStore {
  readonly #dir: string;

  constructor(
    workspace: string,
    readonly catalog: Catalog,
    readonly env: Record<string, string | undefined> = process.env,
  ) {
    this.#dir = path.join(workspace, 'connections');
  }

  async list(): Promise<ConnectionSummary[]> {
    const named = Object.keys(this.env).flatMap((variable) => {
      const name = /^(?:PENSTOCK|AIRFLOW)_CONN_([A-Z0-9_]+)$/.exec(variable)?.[1];
      return name && this.env[variable] ? [name.toLowerCase()] : [];
    });
    const saved = await this.#savedNames();
    const names = new Map([...named, ...saved].map((name) => [identityOf(name), name]));
    const summarise = async (name: string): Promise<ConnectionSummary> => {
      const source = this.env[connectionVariable(name)] ? 'environment' : saved.includes(name) ? 'saved' : 'airflow';
      try {
        const settings = await this.masked(name);
        const kind = this.catalog.connectionOf(settings).type;
        return { name, source, kind, url: settings.url, authType: settings.auth?.type };
      } catch (error) {
        return { name, source, kind: 'http', url: '', problem: messageOf(error) };
      }
    };
    return Promise.all([...names.values()].sort().map(summarise));
  }

  async get(name: string): Promise<Connection> {
    const variable = connectionVariable(name);
    const given = this.env[variable];
    if (given) return connectionFromText(given, variable, this.catalog);
    const saved = await this.#read(name);
    if (saved) return saved;
    const airflows = this.env[airflowVariable(name)];
    if (airflows) return connectionFromAirflow(airflows, airflowVariable(name), this.catalog);
    throw new PenstockError(`There is no connection "${name}".`, {
      code: 'no-connection',
      field: 'connection',
      remedy: `Add it on the editor's Connections page or with "penstock connections set ${name}", or set ${variable} to its URL or JSON.`,
    });
  }

  /** With a mask in place of each secret. */
  async masked(name: string): Promise<Connection> {
    const connection = await this.get(name);
    return maskConnection(this.catalog.connectionOf(connection), connection);
  }

  /** Takes a document or a URL. Wherever it has the mask, the secret that is there now is kept. */
  async save(name: string, document: unknown): Promise<void> {
    if (!NAME.test(name)) {
      throw new InvalidError(
        `"${shorten(name, 80)}" cannot name a connection. Use up to 64 letters, digits, spaces, dots, hyphens and underscores, starting with a letter or digit.`,
        { field: 'name' },
      );
    }
    const twin = (await this.#savedNames()).find((other) => other !== name && identityOf(other) === identityOf(name));
    if (twin) {
      throw new InvalidError(`"${name}" is too like the connection "${twin}". Choose another name.`, { field: 'name' });
    }
    // One that cannot be opened, as after the loss of the key, can still be replaced.
    const stored = await this.get(name).catch(() => undefined);
    const connection = checkConnection(unmask(document, stored), `Connection "${name}"`, this.catalog);
    const sealed = (await openVault()).seal(stringifyJson(connection));
    await writeAtomic(this.#file(name), `${stringifyJson({ version: CONNECTION_VERSION, sealed }, 2)}\n`, PRIVATE_FILE);
  }

  /** Removes a saved connection with its tokens, and says whether there was one. */
  async remove(name: string): Promise<boolean> {
    if (!(await this.#savedNames()).includes(name)) return false;
    await rm(this.#stateDir(name), { recursive: true, force: true });
    await rm(this.#file(name), { force: true });
    return true;
  }

  /** When it was last saved or given a token, in milliseconds since 1970, or else 0. */
  async changedAt(name: string): Promise<number> {
    const dir = this.#stateDir(name);
    const grants = (await listFolder(dir)).filter((file) => /^grant-[^.]+$/.test(file));
    const files = [...(NAME.test(name) ? [this.#file(name)] : []), ...grants.map((file) => path.join(dir, file))];
    const found = await Promise.all(files.map((file) => unlessMissing(stat(file))));
    return Math.max(0, ...found.map((status) => status?.mtimeMs ?? 0));
  }

  state(name: string): ReturnType<typeof connectionState> {
    return connectionState(this.#stateDir(name));
  }

  #stateDir(name: string): string {
    return path.join(this.#dir, 'state', `of-${identityOf(name)}`);
  }

  #file(name: string): string {
    return path.join(this.#dir, `${name}.json`);
  }

  async #savedNames(): Promise<string[]> {
    const files = (await listFolder(this.#dir)).filter((file) => file.endsWith('.json'));
    return files.map((file) => path.basename(file, '.json')).filter((name) => NAME.test(name));
  }

  async #read(name: string): Promise<Connection | undefined> {
    const file = this.#file(name);
    const text = NAME.test(name) ? await readIfPresent(file) : undefined;
    if (text === undefined) return undefined;
    const stored = parseSecretJson(text.trim(), file);
    const { version, sealed } = isJsonObject(stored) ? stored : {};
    if (Number(version) > CONNECTION_VERSION) {
      throw new PenstockError(`${file} was saved by a newer Penstock. Upgrade Penstock to use connection "${name}".`);
    }
    const otherwise = `Or enter connection "${name}" again, in the editor or with "penstock connections set".`;
    return checkConnection(
      parseJson(await unseal(String(sealed), file, otherwise)),
      `Connection "${name}"`,
      this.catalog,
    );
  }
}
