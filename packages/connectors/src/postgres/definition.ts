import { defineDatabase } from '../database/definition.ts';

export const postgres = defineDatabase({
  name: 'postgres',
  title: 'PostgreSQL',
  exampleTable: 'raw.orders',
  lacksNul: true,
});
