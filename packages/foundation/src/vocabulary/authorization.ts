export const authorizationReasons = [] as const;

export const authorizationFields = ['authorization'] as const;
