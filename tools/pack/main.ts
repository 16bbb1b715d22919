// Usage: npm run pack -- FOLDER [PACKAGE...]
import { resolve } from 'node:path';
import { publicPackages } from '../workspace/packages.js';
import { tarballOf, withRequirements, writeTarballs } from './tarballs.js';

const known = publicPackages.map(({ name }) => name);
const [destination, ...names] = process.argv.slice(2);

function refuse(problem: string): never {
  console.error(`${problem}

Usage: npm run pack -- FOLDER [PACKAGE...]
Writes the tarballs of these packages and of those that they need; with no name, of all.
Packages: ${known.join(', ')}`);
  process.exit(2);
}

if (destination === undefined || destination.startsWith('-')) refuse('Name the folder to write to.');
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) refuse(`No public package is called "${unknown}".`);

// npm runs scripts at the root, wherever the user stands.
const folder = resolve(process.env.INIT_CWD ?? '.', destination);
const packages = withRequirements(names.length > 0 ? names : known);
writeTarballs(packages, folder);
for (const each of packages) console.log(tarballOf(each, folder));
console.error('Give all of these to one "npm install".');
