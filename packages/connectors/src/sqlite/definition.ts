import { defineDatabase } from '../database/definition.ts';

export const sqlite = defineDatabase({
  name: 'sqlite',
  title: 'SQLite',
  syntax: 'sqlite',
  exampleFile: 'data.sqlite',
  exampleTable: 'orders',
});
