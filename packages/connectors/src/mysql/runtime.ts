import { runtimesOf } from '../database/runtime.ts';
import { driver } from './driver.ts';

export const { collector, exporter } = runtimesOf(driver);
