import path from 'node:path';
import { findFirefox } from '@penstock/testkit';
import { defineConfig } from '@playwright/test';
import base from './playwright.config.ts';

// A stock Firefox, over WebDriver BiDi. From 1.65, Playwright sends a command that Firefox ESR 153 does not have.
export default defineConfig(base, {
  testMatch: /\b(first-model|canvas|inspector|fields|headers|rows|models|drafts|audit|restoring)\.spec\.ts$/,
  use: {
    browserName: 'firefox',
    channel: 'moz-firefox',
    // Taking one adds a style that the page's policy refuses, which hides the real failure.
    screenshot: 'off',
    launchOptions: {
      executablePath: findFirefox().path,
      downloadsPath: path.join(import.meta.dirname, '../test-results/downloads'),
      firefoxUserPrefs: { 'ui.prefersReducedMotion': 1, 'dom.events.testing.asyncClipboard': true },
    },
  },
});
