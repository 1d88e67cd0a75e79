// The rows that every workload moves: ten mixed columns, about 120 bytes as CSV.
const CITIES = ['Lisbon', 'Kraków', 'São Paulo', 'Reykjavík', 'Nairobi', 'Osaka', 'Montréal'];
const STATES = ['open', 'paid', 'shipped', 'refunded'];

export function row(id) {
  const mixed = Math.imul(id, 0x9e3779b1) >>> 0;
  return {
    id,
    customer: `Customer ${mixed % 100_000}`,
    email: `user${mixed % 1_000_000}@example.com`,
    city: CITIES[mixed % CITIES.length],
    state: STATES[mixed % STATES.length],
    quantity: mixed % 50,
    amount: (mixed % 1_000_000) / 100,
    express: mixed % 3 === 0,
    placed: new Date(1_700_000_000_000 + id * 61_000).toISOString(),
    note: `ref ${mixed.toString(16)}, dock ${id % 9}`,
  };
}

export const jsonRow = (id) => ({
  ...row(id),
  address: { street: `${id % 900} Harbour Road`, zip: String(10_000 + (id % 89_999)) },
});

export const order = (id) => ({
  ...row(id),
  lines: [0, 1, 2, 3, 4].map((place) => {
    const { quantity, amount, note } = row(id * 5 + place);
    return { sku: `SKU-${(id * 7 + place) % 5000}`, quantity, price: amount, note };
  }),
});

export const CSV_HEADER = `${Object.keys(row(0)).join(',')}\n`;

export function csvLine(id) {
  const { note, ...plain } = row(id);
  return `${Object.values(plain).join(',')},"${note}"\n`;
}

export const range = (count) => Array.from({ length: count }, (_, index) => index);
