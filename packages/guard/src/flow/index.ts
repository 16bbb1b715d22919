export type { Origin, TracedValue } from './origin.js';
