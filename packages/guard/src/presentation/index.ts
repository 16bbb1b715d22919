export { present, type PresentOptions } from './present.js';
export type { Presentation, ShownArgument, ShownTarget } from './presentation.js';
export { presentationText, type TextOptions } from './text.js';
export { visible } from './visible.js';
