import { columns } from './columns.ts';
import { onEachDatabase } from './databases.ts';
import { loads } from './loads.ts';
import { modes } from './modes.ts';
import { onlyMysql } from './mysql.ts';
import { nights } from './nights.ts';
import { queries } from './queries.ts';
import { runs } from './runs.ts';
import { onlySqlite } from './sqlite.ts';

// One file, so that each server starts once.
onEachDatabase(modes, columns, queries, runs, loads, nights, onlyMysql, onlySqlite);
