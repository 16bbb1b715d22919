// Compares each built package's surface with its committed report. Usage: api-reports.ts [--update] [NAME...]
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { publicPackages, type WorkspacePackage } from './packages.js';

const { values, positionals } = parseArgs({ options: { update: { type: 'boolean' } }, allowPositionals: true });

function configure({ name, folder }: WorkspacePackage): ExtractorConfig {
  mkdirSync(join(folder, 'etc'), { recursive: true });
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: join(folder, 'dist/index.d.ts'),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { module: 'nodenext', target: 'es2024', types: ['node'], strict: true, skipLibCheck: true },
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: join(folder, 'etc'),
        reportTempFolder: join(folder, '../../.cache/api'),
        includeForgottenExports: true,
      },
      messages: {
        extractorMessageReporting: { default: { logLevel: ExtractorLogLevel.None } },
        tsdocMessageReporting: { default: { logLevel: ExtractorLogLevel.None } },
      },
    },
  });
}

const configs = publicPackages
  .filter(({ name }) => positionals.length === 0 || positionals.includes(name))
  .map(configure);
const [first] = configs;
if (!first) throw new Error(`No public package is called ${positionals.join(' or ')}.`);

// One compiler for all packages: starting it costs more than any report does.
const compilerState = CompilerState.create(first, {
  additionalEntryPoints: configs.map((config) => config.mainEntryPointFilePath),
});
const stale = configs.filter(
  (config) =>
    !Extractor.invoke(config, {
      compilerState,
      localBuild: values.update,
      printApiReportDiff: !values.update,
      messageCallback: (message) => {
        if (message.logLevel === ExtractorLogLevel.Info) message.handled = true;
      },
    }).succeeded,
);

if (stale.length > 0) {
  console.error(
    `${stale.length} API report(s) are stale. If the change is meant, run "npm run api" and commit the reports.`,
  );
  process.exitCode = 1;
} else {
  console.log(`${configs.length} API reports match.`);
}
