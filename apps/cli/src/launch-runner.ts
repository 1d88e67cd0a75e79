// The entry of the server's child processes.
import { configureProcess } from './launch-settings.ts';

configureProcess();
void import('@penstock/server/runner');
