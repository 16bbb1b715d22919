export const policyReasons = ['invalidOperand'] as const;

export const policyFields = ['policy', 'decision', 'rules', 'condition', 'obligations', 'ruleScope'] as const;
