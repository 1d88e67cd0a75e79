export * from './command.ts';
export * from './histories.ts';
export * from './mariadb.ts';
export * from './postgres.ts';
export * from './programs.ts';
export * from './redis.ts';
export * from './scratch.ts';
export * from './server.ts';
