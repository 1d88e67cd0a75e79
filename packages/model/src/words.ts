export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${units[power]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 60_000) return `${Number((milliseconds / 1000).toFixed(1))} s`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor((seconds % 3600) / 60)} min`;
}

export const shorten = (text: string, most = 200): string => (text.length > most ? `${text.slice(0, most)}…` : text);

/** Marks a server's own words in a message, so that neither a reader nor the editor takes them for Penstock's. */
export const quoted = (text: string): string => `“${text}”`;

/** `"a", "b" and 3 more` */
export function quoteList(names: readonly string[], most = 20): string {
  if (names.length === 0) return 'none';
  const shown = names.slice(0, most).map((name) => `"${shorten(name, 80)}"`);
  return shown.join(', ') + (names.length > most ? ` and ${formatCount(names.length - most)} more` : '');
}

/** A name without its case, marks and namespace, so that `next_page`, `nextPage` and `hydra:nextPage` are one. */
export function plainName(name: string): string {
  return name
    .replace(/^(?:@?odata\.|@iot\.|\w+:|x-(?:ms-|wp-)?)/i, '')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();
}
