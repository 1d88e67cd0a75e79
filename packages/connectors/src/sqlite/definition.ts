import { defineDatabase } from '../database/definition.ts';

export const sqlite = defineDatabase({
  name: 'sqlite',
  title: 'SQLite',
  exampleFile: 'data.sqlite',
  exampleTable: 'orders',
});
