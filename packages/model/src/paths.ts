import { isJsonObject, type Json, type JsonObject } from './json.ts';
import type { FieldPath } from './nodes/hinted.ts';

/** The child that a path starts with, and the rest of the path. A key with dots of its own matches too. */
export function stepInto(value: Json, path: string): { child: Json; rest: string | undefined } | undefined {
  for (let end = path.length; end > 0; end = path.lastIndexOf('.', end - 1)) {
    const child = childOf(value, path.slice(0, end));
    if (child !== undefined) return { child, rest: end === path.length ? undefined : path.slice(end + 1) };
  }
  return undefined;
}

function childOf(value: Json, key: string): Json | undefined {
  if (Array.isArray(value)) return /^-?\d+$/.test(key) ? value.at(Number(key)) : undefined;
  return isJsonObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
}

/** The value at a dotted path, or undefined where there is none. */
export function valueAt(value: Json, path: string): Json | undefined {
  const step = stepInto(value, path);
  if (!step) return undefined;
  return step.rest === undefined ? step.child : valueAt(step.child, step.rest);
}

/** A copy of `target` with `value` at the dotted path; objects on the way are made as needed. */
export function withValueAt(target: Json | undefined, path: string, value: Json): Json {
  const [key = '', ...rest] = isJsonObject(target) && Object.hasOwn(target, path) ? [path] : path.split('.');
  const place = (child: Json | undefined): Json => (rest.length ? withValueAt(child, rest.join('.'), value) : value);
  if (Array.isArray(target) && /^\d+$/.test(key) && Number(key) < target.length) {
    return target.with(Number(key), place(target[Number(key)]));
  }
  const object: JsonObject = isJsonObject(target) ? target : {};
  return { ...object, [key]: place(childOf(object, key)) };
}

/** A copy with another value at a path that exists. */
export function replacedAt<Value>(target: Value, [step, ...rest]: FieldPath, value: unknown): Value {
  if (step === undefined) return value as Value;
  if (Array.isArray(target)) return target.with(Number(step), replacedAt(target[Number(step)], rest, value)) as Value;
  return isJsonObject(target) ? { ...target, [step]: replacedAt(target[step], rest, value) } : target;
}
