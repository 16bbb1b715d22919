const examples: Record<string, () => Promise<unknown>> = {
  'ai-sdk': () => import('./ai-sdk/guide.js'),
  'openai-agents': () => import('./openai-agents/guide.js'),
  langchain: () => import('./langchain/guide.js'),
  'support-agent': () => import('./support-agent/serve.js'),
};

const example = Object.entries(examples).find(([name]) => name === process.argv[2])?.[1];
if (example) {
  await example();
} else {
  console.error(`Usage: npm run example -- NAME [--yes]\nNAME is one of: ${Object.keys(examples).join(', ')}.`);
  process.exitCode = 2;
}
