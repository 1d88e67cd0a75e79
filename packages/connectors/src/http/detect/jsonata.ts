/** JSONata for the value that these keys lead to in the reply's body. */
export function bodyPath(keys: readonly string[]): string {
  return `body${keys.map((key) => (/^-?\d$/.test(key) ? `[${key}]` : `.${nameOf(key)}`)).join('')}`;
}

export function nameOf(key: string): string {
  return /^[A-Za-z_]\w*$/.test(key) && !/^(?:and|or|in|true|false|null|function)$/.test(key) ? key : `\`${key}\``;
}

/** JSONata for an object that has `value`, itself JSONata, under these keys. */
export function objectWith(keys: readonly string[], value: string): string {
  return keys.reduceRight((inner, key) => `{${JSON.stringify(key)}: ${inner}}`, value);
}
