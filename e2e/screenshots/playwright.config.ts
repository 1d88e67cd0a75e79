import { defineConfig } from '@playwright/test';
import base from '../playwright.config.ts';

export default defineConfig(base, {
  testMatch: ['take.ts', 'screenshots/overview.ts'],
  outputDir: '../../test-results',
});
