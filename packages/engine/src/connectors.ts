import { type Catalog, type Model, type ModelNode, PenstockError, type Problem, reporter } from '@penstock/model';
import type { Place } from './delivery/place.ts';
import type { MarkedRequest, RequestIdentity } from './incremental/identity.ts';
import type { Inheritance } from './incremental/inherited.ts';
import type { NodeContext, NodeOutput, RunContext } from './run/context.ts';

/** What there is of a run before its destinations are known. */
export type Locating = Pick<RunContext, 'model' | 'params' | 'open' | 'filesDir' | 'workspace' | 'stop'>;

/** How a type of node is carried out. Its definition says what it is. */
export interface NodeRuntime<Node extends ModelNode = ModelNode> {
  run(context: NodeContext<Node>): Promise<NodeOutput>;
  /** Throws for a fault that only this process can find, such as broken SQL. It comes before anything is sent. */
  check?(node: Node): Promise<void>;
  /** Of a node that writes: where its rows really go. */
  locate?(node: Node, run: Locating, onWait?: (reason: string | undefined) => void): Promise<Place>;
  /** The names to offer for its `table`. Of a draft, only where the database lies is known. */
  tables?(
    where: { connection?: string | undefined; path?: string | undefined },
    run: Pick<Locating, 'open' | 'filesDir' | 'stop'>,
  ): Promise<string[]>;
  /** Why two nodes of its type cannot both write the place that they were found to share. */
  conflict?(node: Node, rival: Node): PenstockError | undefined;
  /** The columns that its requests tell rows apart by: certainly, or if there is nothing better. */
  keys?(context: NodeContext<Node>): { certain?: string[]; likely?: string[] };
  /** Of a source that can be incremental: names what it asks for. */
  identify?(node: Node, request: MarkedRequest): RequestIdentity;
  /** Of a source that version 1 kept marks for. */
  inheritance?(node: Node, run: Pick<RunContext, 'model' | 'params'>): Inheritance;
}

/** The types of node that the engine is given to run. A runtime is loaded when a model first needs it. */
export interface Connectors {
  catalog: Catalog;
  runtimes: Record<string, () => Promise<NodeRuntime>>;
}

export type RuntimeOf = (node: ModelNode) => NodeRuntime;

export async function loadRuntimes({ runtimes }: Connectors, { nodes }: Model): Promise<RuntimeOf> {
  const loaded = new Map<string, NodeRuntime | undefined>();
  for (const { type } of nodes) if (!loaded.has(type)) loaded.set(type, await runtimes[type]?.());
  return ({ type }) => {
    const runtime = loaded.get(type);
    if (!runtime) throw new Error(`There is no runtime for a ${type} node.`);
    return runtime;
  };
}

/** The problems of a valid model that only its runtimes can find. */
export async function checkRuntimes(connectors: Connectors, model: Model): Promise<Problem[]> {
  const runtimeOf = await loadRuntimes(connectors, model);
  const problems: Problem[] = [];
  for (const node of model.nodes) {
    try {
      await runtimeOf(node).check?.(node);
    } catch (error) {
      if (!(error instanceof PenstockError)) throw error;
      reporter(problems, `node "${node.id}"`, { nodeId: node.id })(error.field?.split('.') ?? [], error.message);
    }
  }
  return problems;
}
