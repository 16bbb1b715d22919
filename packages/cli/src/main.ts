import { endWithReader } from './output.js';
import { run } from './program.js';

endWithReader();
await run(process.argv.slice(2));
