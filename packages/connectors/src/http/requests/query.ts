import { encodeComponent } from '@penstock/model';

// A URL is edited as text, so that what the modeller or the server wrote is sent byte for byte.

function split(url: string): { base: string; parameters: string[]; fragment: string } {
  const [, base = '', query = '', fragment = ''] = /^([^?#]*)(?:\?([^#]*))?(#.*)?$/s.exec(url) ?? [];
  return { base, parameters: query ? query.split('&') : [], fragment };
}

function join({ base, parameters, fragment }: ReturnType<typeof split>): string {
  return `${base}${parameters.length ? '?' : ''}${parameters.join('&')}${fragment}`;
}

/** `$` stays as it is, since some OData servers know `$skip` by no other spelling. */
const parameterOf = (name: string, value: string): string =>
  `${encodeComponent(name).replaceAll('%24', '$')}=${encodeComponent(value)}`;

export const fragmentOf = (url: string): string => split(url).fragment;

export function appendParameter(url: string, name: string, value: string): string {
  const parts = split(url);
  if (parts.parameters.at(-1) === '') parts.parameters.pop();
  return join({ ...parts, parameters: [...parts.parameters, parameterOf(name, value)] });
}

/** Puts the values in the place of any that the URL has under that name, or else at its end. */
export function setParameter(url: string, name: string, ...values: string[]): string {
  const parts = split(url);
  const isNamed = (parameter: string): boolean => new URLSearchParams(parameter).has(name);
  const place = parts.parameters.findIndex(isNamed);
  const parameters = parts.parameters.filter((parameter) => !isNamed(parameter));
  parameters.splice(place < 0 ? parameters.length : place, 0, ...values.map((value) => parameterOf(name, value)));
  return join({ ...parts, parameters });
}
