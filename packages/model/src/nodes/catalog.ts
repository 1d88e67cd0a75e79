import type { ConnectionDefinition } from '../connection.ts';
import type { NodeDefinition } from './definition.ts';

/** The types of node and connection that a model may use. */
export class Catalog {
  private readonly byType: Map<unknown, NodeDefinition>;

  constructor(
    readonly definitions: readonly NodeDefinition[],
    readonly connections: readonly ConnectionDefinition[] = [],
  ) {
    this.byType = new Map(definitions.map((definition) => [definition.type, definition]));
  }

  /** For a draft or a stored report, whose type may be unknown. */
  find(node: { type?: unknown } | undefined): NodeDefinition | undefined {
    return this.byType.get(node?.type);
  }

  of(node: { type: string }): NodeDefinition {
    const definition = this.find(node);
    if (!definition) throw new Error(`There is no node type "${node.type}".`);
    return definition;
  }

  /** A connection's type follows from the scheme of its URL. */
  findConnection(url: unknown): ConnectionDefinition | undefined {
    const scheme = typeof url === 'string' ? /^\s*([\w+]+):\/\//.exec(url)?.[1]?.toLowerCase() : undefined;
    return this.connections.find(({ schemes }) => scheme !== undefined && schemes.includes(scheme));
  }

  /** Of a connection that has been checked. */
  connectionOf({ url }: { url: string }): ConnectionDefinition {
    const definition = this.findConnection(url);
    if (!definition) throw new Error('The URL is of no type of connection.');
    return definition;
  }

  /** Why a connection will not do where one of `type` is needed, if it will not. */
  wrongConnection(name: string, { url }: { url: string }, type: string | undefined): string | undefined {
    const [given, wanted] = [this.findConnection(url), this.connections.find((one) => one.type === type)];
    if (!given || !wanted || given === wanted) return undefined;
    const starts = wanted.schemes.map((scheme) => `${scheme}://`).join(' or ');
    return `Connection "${name}" is of type ${given.title}, and this needs one of type ${wanted.title}. Choose one whose URL starts with ${starts}.`;
  }
}
