import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

const NARROW_SCREEN = 1200;

export const usePreferences = create(
  persist(
    () => ({
      theme: 'system' as Theme,
      inspectorWidth: 480,
      resultsHeight: Math.round(window.innerHeight * 0.41),
      paletteFolded: window.innerWidth < NARROW_SCREEN,
    }),
    { name: 'penstock.preferences', version: 1 },
  ),
);
