// What the mock APIs are made of. Each serves `all` ten rows at a time.
import { jsonAnswer as json } from '@penstock/testkit';

export const SIZE = 10;
export const refusal = (status) => json({ message: 'No.' }, {}, status);
export const xml = (body) => ({ headers: { 'content-type': 'application/xml' }, body });
export const elements = (name, rows) =>
  rows.map((row) => `<${name}><id>${row.id}</id><name>${row.name}</name></${name}>`).join('');

export function window(all, from, size = SIZE) {
  const [start, count] = [Number(from ?? 0), Number(size ?? SIZE)];
  const end = start + count;
  return { rows: all.slice(start, end), start, end, size: count, more: end < all.length, total: all.length };
}
export const page = (all, number, size = SIZE, base = 1) => {
  const at = Number(number ?? base);
  const part = window(all, (at - base) * size, size);
  return { ...part, at, pages: Math.max(1, Math.ceil(all.length / size)) };
};
export const cursor = (all, token, size = SIZE) => {
  const part = window(all, token ? Buffer.from(token, 'base64').toString().slice(3) : 0, size);
  const last = Buffer.from(`at:${Math.min(part.end, all.length)}`).toString('base64');
  return { ...part, last, next: part.more ? last : null };
};
export const after = (all, id, size = SIZE) =>
  window(all, id ? all.findIndex((row) => String(row.id) === id) + 1 : 0, size);
export const strictly = (known, answer) => (all, request, api) =>
  Object.keys(request.query).every((name) => known.includes(name)) ? answer(all, request, api) : refusal(400);
