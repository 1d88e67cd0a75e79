import type { NodeRuntime } from '@penstock/engine/runtime';
import { collectorOf } from './collector.ts';
import type { DatabaseCollector, DatabaseExporter } from './definition.ts';
import { exporterOf } from './exporter.ts';
import type { Driver } from './reach.ts';

export const runtimesOf = (
  driver: Driver,
): { collector: NodeRuntime<DatabaseCollector>; exporter: NodeRuntime<DatabaseExporter> } => ({
  collector: collectorOf(driver),
  exporter: exporterOf(driver),
});
