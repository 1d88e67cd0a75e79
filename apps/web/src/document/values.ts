/** A copy with the given fields changed. An undefined one is left out, as it is in a file. */
export function patched<Value extends object>(value: Value, changes: object): Value {
  return Object.fromEntries(Object.entries({ ...value, ...changes }).filter(([, item]) => item !== undefined)) as Value;
}
