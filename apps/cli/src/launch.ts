#!/usr/bin/env node
import { configureProcess } from './launch-settings.ts';

configureProcess();
void import('./main.ts');
