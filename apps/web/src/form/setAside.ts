import type { FieldPath } from '@penstock/model';
import { useContext, useState } from 'react';
import { useDocument } from '../document/store.ts';
import { FormContext } from './context.ts';

/** By kind, what a field held when it was switched to another. */
type SetAside = Map<string, unknown>;

const byField = new Map<string, SetAside>();

function setAsideAt(owner: unknown, path: FieldPath): SetAside {
  const key = JSON.stringify([useDocument.getState().key, owner, path]);
  const kept = byField.get(key) ?? new Map();
  byField.set(key, kept);
  return kept;
}

/**
 * For a field that has kinds. The returned function sets the value of one kind aside, and gives what the field last
 * held as the other, so that switching there and back erases nothing. `owner` is by default that of the form.
 */
export function useKindSwitch<Value>(path: FieldPath, owner?: object) {
  const form = useContext(FormContext);
  const [local] = useState<SetAside>(() => new Map());
  const known = owner ?? form.owner;
  return (from: string, value: Value, to: string) =>
    (known ? setAsideAt(known, path) : local).set(from, value).get(to) as Value | undefined;
}
