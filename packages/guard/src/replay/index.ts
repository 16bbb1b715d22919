export { changedSteps, isUnexpected, ReplayTotals } from './findings.js';
export { readTraces, type TraceLine } from './read.js';
export { createReplay, type Replay, type ReplayedStep, type ReplayedTrace, type ReplayOptions } from './replay.js';
export type { StepOutcome, Trace, TraceStep } from './trace.js';
