// Stands for the test/contract.ts that is generated for each project.
export declare const tools: string[];
export declare const templates: string[];
export declare const prompts: string[];
export declare const fixedResources: string[];
export declare const fixedPrompts: string[];
