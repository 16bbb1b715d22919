const { OPENAI_API_KEY: key, OPENAI_MODEL: name = 'gpt-5-mini' } = process.env;

/** The model to use when there is a key. Each client reads the key, and `OPENAI_BASE_URL`, for itself. */
export const realModel = key ? name : undefined;

console.log(realModel ? `Model: ${realModel}\n` : 'Model: a script. Set OPENAI_API_KEY for a real one.\n');
