export { loadPolicy, loadUncheckedPolicy, parsePolicy } from './load.js';
