import {
  formatBytes,
  InvalidError,
  isJsonObject,
  type Json,
  type JsonObject,
  LIMITS,
  messageOf,
  parseJson,
} from '@penstock/model';
import { parse as parseYaml } from 'yaml';

export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const stringOf = (value: Json | undefined): string => (typeof value === 'string' ? value : '');
export const isScalar = (value: Json | undefined): boolean =>
  value !== undefined && value !== null && !isJsonObject(value) && !Array.isArray(value);

/** An OpenAPI 3 or Swagger 2 file. References are followed one at a time and on demand, so cycles do no harm. */
export class ApiDescription {
  readonly root: JsonObject;
  /** References that lead out of the file, or nowhere. */
  readonly unresolved = new Set<string>();
  private readonly merged = new Map<JsonObject, JsonObject>();

  constructor(text: string) {
    const root = parseText(text.replace(/^\ufeff/, ''));
    if (!isJsonObject(root) || !/^(?:3(?:\.|$)|2(?:\.0)?$)/.test(String(root.openapi ?? root.swagger))) {
      throw new InvalidError('This is not an OpenAPI 3 or Swagger 2 file: it has no "openapi: 3.x" or "swagger: 2.0".');
    }
    this.root = root;
  }

  /** The object that a value is or refers to; an empty one where there is none. */
  object(value: Json | undefined): JsonObject {
    const followed = new Set<string>();
    let current = value;
    while (isJsonObject(current) && typeof current.$ref === 'string') {
      if (followed.has(current.$ref)) return {};
      followed.add(current.$ref);
      current = this.target(current.$ref);
    }
    return isJsonObject(current) ? current : {};
  }

  /** A schema with its `allOf` parts, and the first of its alternatives, merged in. */
  schema(value: Json | undefined): JsonObject {
    const own = this.object(value);
    const known = this.merged.get(own);
    if (known) return known;
    this.merged.set(own, own);
    const alternative = listOf(own.oneOf ?? own.anyOf).filter((option) => this.object(option).type !== 'null');
    const parts = [...[...listOf(own.allOf), ...alternative.slice(0, 1)].map((part) => this.schema(part)), own];
    const properties = Object.fromEntries(parts.flatMap((part) => Object.entries(this.object(part.properties))));
    const whole = { ...Object.fromEntries(parts.flatMap((part) => Object.entries(part))), properties };
    this.merged.set(own, whole);
    return whole;
  }

  properties(schema: JsonObject): [string, JsonObject][] {
    const properties = isJsonObject(schema.properties) ? Object.entries(schema.properties) : [];
    return properties.map(([name, property]) => [name, this.schema(property)]);
  }

  private target(reference: string): Json | undefined {
    let current: Json | undefined = reference.startsWith('#/') ? this.root : undefined;
    for (const step of reference.split('/').slice(1)) {
      const key = step
        .replace(/%([0-7][\da-f])/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)))
        .replaceAll('~1', '/')
        .replaceAll('~0', '~');
      if (Array.isArray(current)) current = current[Number(key)];
      else current = isJsonObject(current) && Object.hasOwn(current, key) ? current[key] : undefined;
    }
    if (current === undefined) this.unresolved.add(reference);
    return current;
  }
}

export function hasType(schema: JsonObject, type: string): boolean {
  return [schema.type].flat().includes(type) || (type === 'array' && schema.items !== undefined);
}

function parseText(text: string): Json {
  if (text.length > LIMITS.modelBytes) {
    throw new InvalidError(`The file is past the limit of ${formatBytes(LIMITS.modelBytes)} for an import.`);
  }
  try {
    return /^\s*\{\s*"/.test(text)
      ? parseJson(text)
      : parseYaml(text, { merge: true, uniqueKeys: false, logLevel: 'error' });
  } catch (cause) {
    throw new InvalidError(`The file cannot be read as JSON or YAML. ${messageOf(cause).split('\n')[0]}`, { cause });
  }
}
