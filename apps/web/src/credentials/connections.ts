import { type ConnectionDocument, connectionVariable, PenstockError } from '@penstock/model';
import type { ConnectionEntry } from '@penstock/model/api';

export type Known = Pick<ConnectionEntry, 'name' | 'source'> & { settings?: ConnectionDocument | undefined };

/** The connections as they will be once the credentials are in them. */
export class Connections {
  readonly changed = new Map<string, ConnectionDocument>();

  constructor(private readonly known: readonly Known[]) {}

  /** A copy to add secrets to. It keeps its masks, for which the server puts back what it has. */
  open(name: string): ConnectionDocument & { secrets: Record<string, string> } {
    const entry = this.known.find((other) => other.name === name);
    const settings = this.changed.get(name) ?? entry?.settings;
    if (!settings)
      throw new PenstockError(`There is no connection "${name}" to move them to. Add it, or choose another.`);
    if (entry && entry.source !== 'saved') {
      throw new PenstockError(
        `Connection "${name}" is set outside the editor. Add the credential to its secrets there, and write $secrets.name here.`,
      );
    }
    const copy = { ...settings, secrets: { ...settings.secrets } };
    this.changed.set(name, copy);
    return copy;
  }

  add(settings: ConnectionDocument): string {
    const host =
      new URL(settings.url).hostname
        .replace(/[^a-z\d]+/g, '-')
        .replace(/^-|-$/g, '')
        .slice(0, 56) || 'api';
    const taken = new Set([...this.known.map(({ name }) => name), ...this.changed.keys()].map(connectionVariable));
    let name = host;
    for (let number = 2; taken.has(connectionVariable(name)); number++) name = `${host}-${number}`;
    this.changed.set(name, settings);
    return name;
  }

  /** One that holds secrets alone adds nothing to a request, so nodes can share it. */
  toOrigin(origin: string): string {
    const isBare = ({ url, secrets, headers = [], ...rest }: ConnectionDocument): boolean =>
      url === origin && headers.length === 0 && Object.keys(rest).length === 0;
    const saved = this.known.flatMap(({ name, source, settings }) =>
      source === 'saved' && settings ? [[name, settings] as const] : [],
    );
    return [...this.changed, ...saved].find(([, settings]) => isBare(settings))?.[0] ?? this.add({ url: origin });
  }
}
