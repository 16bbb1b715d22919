export const evaluationReasons = [] as const;

export const evaluationFields = ['evaluationInput'] as const;
