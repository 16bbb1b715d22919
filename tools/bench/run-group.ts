// Runs one group for main.ts, and sends it each result.
import type { Group } from './result.js';

const { measure } = (await import(`./groups/${process.argv[2] ?? ''}.js`)) as { measure: Group };
for await (const result of measure()) await new Promise((resolve) => process.send?.(result, resolve));
process.exit();
