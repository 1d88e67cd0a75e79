import type { NodeDefinition } from './definition.ts';

/** The types of node that a model may use. */
export class Catalog {
  private readonly byType: Map<unknown, NodeDefinition>;

  constructor(readonly definitions: readonly NodeDefinition[]) {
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
}
