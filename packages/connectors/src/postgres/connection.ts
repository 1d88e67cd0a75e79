import { defineConnection } from '@penstock/model';
import { databaseFields } from '../database/connection.ts';

export const postgresConnection = defineConnection({
  type: 'postgres',
  title: 'PostgreSQL',
  icon: 'database',
  schemes: ['postgres', 'postgresql'],
  fields: databaseFields('postgres://user:password@host:5432/database', 'Add ?sslmode=verify-full for TLS.'),
  ignored: ['headers', 'rateLimit'],
});
