import { defineConnection } from '@penstock/model';
import { databaseFields } from '../database/connection.ts';
import { defineDatabase } from '../database/definition.ts';

export const mysql = defineDatabase({ name: 'mysql', title: 'MySQL', syntax: 'mysql', exampleTable: 'shop.orders' });

export const mysqlConnection = defineConnection({
  type: 'mysql',
  title: 'MySQL or MariaDB',
  icon: 'database',
  schemes: ['mysql', 'mariadb'],
  fields: databaseFields('mysql://user:password@host:3306/database', 'Add ?ssl-mode=VERIFY_IDENTITY for TLS.'),
  ignored: ['headers', 'rateLimit'],
});
