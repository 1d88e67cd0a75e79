import { type FieldPath, formatPath, type ModelDocument, PenstockError } from '@penstock/model';
import { create } from 'zustand';
import { currentDocument } from './store.ts';

/** A field of a node or of the model. With an empty path, the whole model. */
export interface Place {
  nodeId?: string;
  path: FieldPath;
}

/** JSON text that does not parse yet, so the model cannot hold it. It is kept until it is mended or discarded. */
export interface Slip extends Place {
  text: string;
  error: string;
  /** For the whole model's text, the version that it was typed over. */
  base?: ModelDocument;
}

interface SlipsState {
  slips: Slip[];
  /** The places whose text is on the screen. */
  inView: string[];
}

export const useSlips = create<SlipsState>(() => ({ slips: [], inView: [] }));

export const placeKey = ({ nodeId, path }: Place): string => JSON.stringify([nodeId, path]);

export const describePlace = ({ nodeId, path }: Place): string =>
  path.length === 0 ? 'the JSON view' : `${formatPath(path)} of ${nodeId ?? 'the model'}`;

export function setSlip(place: Place, slip: Omit<Slip, keyof Place> | undefined): void {
  const { slips } = useSlips.getState();
  const others = slips.filter((other) => placeKey(other) !== placeKey(place));
  if (slip) useSlips.setState({ slips: [...others, { ...slip, nodeId: place.nodeId, path: place.path }] });
  else if (others.length < slips.length) useSlips.setState({ slips: others });
}

export function moveSlips(nodeId: string, wanted: string): void {
  useSlips.setState(({ slips }) => ({
    slips: slips.map((slip) => (slip.nodeId === nodeId ? { ...slip, nodeId: wanted } : slip)),
  }));
}

/** Why the model is not what the user sees, if it is not. */
export function slipRefusal(): string | undefined {
  const [slip] = useSlips.getState().slips;
  return slip && `The text in ${describePlace(slip)} is not applied yet. Mend it or discard it first. ${slip.error}`;
}

/** The open model, to be copied or handed out. Refused while some of its text is not applied. */
export function appliedDocument(): ModelDocument {
  const refusal = slipRefusal();
  if (refusal) throw new PenstockError(refusal);
  return currentDocument();
}
