export const requestReasons = [] as const;

export const requestFields = ['request', 'tool', 'registry', 'assessment', 'arguments'] as const;
