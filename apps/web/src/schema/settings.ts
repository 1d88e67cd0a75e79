import { catalog } from '@penstock/connectors';
import { type FieldPath, isJsonObject, type NodeDocument } from '@penstock/model';
import { editableFields, type FieldSpec, specOf } from './spec.ts';

export interface Setting {
  path: string[];
  /** As the form shows it, after the labels of the groups that it is in. */
  label: string;
  /** The labels of its variants, by their `type`. */
  choices?: Map<unknown, string | undefined>;
}

/** The fields of a group. Of its variants, the one in use comes first. */
function fieldsOf(spec: FieldSpec, value: unknown): [string, FieldSpec][] {
  const isInUse = (variant: FieldSpec) => isJsonObject(value) && variant.properties?.type?.const === value.type;
  const variants = (spec.oneOf ?? [spec]).toSorted((a, b) => Number(isInUse(b)) - Number(isInUse(a)));
  return variants.flatMap(editableFields);
}

function settingsIn(spec: FieldSpec, value: unknown, group?: Setting): Setting[] {
  return fieldsOf(spec, value).flatMap(([name, field]) => {
    if (field.title === undefined) return [];
    const setting = {
      path: [...(group?.path ?? []), name],
      label: group ? `${group.label} › ${field.title}` : field.title,
      choices: field.oneOf && new Map(field.oneOf.map(({ properties, title }) => [properties?.type?.const, title])),
    };
    return [setting, ...settingsIn(field, isJsonObject(value) ? value[name] : undefined, setting)];
  });
}

const known = new WeakMap<NodeDocument, Setting[]>();

function settingsOf(node: NodeDocument): Setting[] {
  const settings = known.get(node) ?? settingsIn(specOf(catalog.of(node).schema), node);
  known.set(node, settings);
  return settings;
}

/** The setting of a key or dotted path. A key in camel case is also found inside a group, as no word reads like it. */
export function findSetting(node: NodeDocument, key: string): Setting | undefined {
  const settings = settingsOf(node);
  const exact = settings.find(({ path }) => path.join('.') === key);
  return exact ?? (/[A-Z]/.test(key) ? settings.find(({ path }) => path.at(-1) === key) : undefined);
}

/** The label of the field that a path leads into, such as "Headers" for a header's value. */
export function labelAt(node: NodeDocument, path: FieldPath): string | undefined {
  return path.length === 0 ? undefined : (findSetting(node, path.join('.'))?.label ?? labelAt(node, path.slice(0, -1)));
}
