export { loadPolicy, loadUncheckedPolicy, parsePolicy } from './load.js';
export { readTextFile, type TextFileOptions } from './text-file.js';
