import { InvalidError, isJsonObject, type ModelDocument, type PipeDocument } from '@penstock/model';

/** The current model with one node, and the pipes that enter it, as they were in an earlier version. */
export function withRestoredNode(current: ModelDocument, earlier: ModelDocument, nodeId: string): ModelDocument {
  const old = earlier.nodes.find(({ id }) => id === nodeId);
  if (!old)
    throw new InvalidError(`The model had no node "${nodeId}" then. Choose a later entry, or restore the whole model.`);
  const index = current.nodes.findIndex(({ id }) => id === nodeId);
  const position = current.nodes[index]?.position ?? old.position;
  const nodes = index < 0 ? [...current.nodes, old] : current.nodes.with(index, { ...old, position });
  const ids = new Set(nodes.map(({ id }) => id));
  // A node that was deleted also gets back the pipes that left it.
  const belongs = ({ from, to }: PipeDocument): boolean => to === nodeId || (index < 0 && from === nodeId);
  const orphan = earlier.pipes?.find(({ from, to, kind }) => to === nodeId && kind !== 'after' && !ids.has(from));
  if (orphan) {
    throw new InvalidError(
      `"${nodeId}" read from "${orphan.from}" then, which has been deleted since. Choose a later entry, or restore the whole model.`,
    );
  }
  const oldPipes = earlier.pipes?.filter((pipe) => belongs(pipe) && ids.has(pipe.from) && ids.has(pipe.to)) ?? [];
  const pipes = [...(current.pipes?.filter((pipe) => !belongs(pipe)) ?? []), ...oldPipes];
  return { ...current, nodes, pipes };
}

/** An earlier version whose schedule is on or off as the model's is now. Restoring neither starts nor stops runs. */
export function withScheduleSwitch(earlier: ModelDocument, current: ModelDocument): ModelDocument {
  if (!earlier.schedule || !isJsonObject(earlier.schedule)) return earlier;
  const isOn = ({ schedule }: ModelDocument) => schedule !== undefined && schedule?.enabled !== false;
  return isOn(earlier) === isOn(current)
    ? earlier
    : { ...earlier, schedule: { ...earlier.schedule, enabled: isOn(current) } };
}
