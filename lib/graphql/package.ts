// The graphql package is large, and most projects have no use for it. So no module imports its values:
// each program says where it comes from, and it is asked for only when there is GraphQL to read.
export type GraphqlJs = typeof import("./package-exports.ts");

let source = (): GraphqlJs => {
  throw new Error("The graphql package has not been loaded.");
};
let loaded: GraphqlJs | undefined;

export function takeGraphqlJsFrom(load: () => GraphqlJs): void {
  source = load;
}

export const graphqlJs = (): GraphqlJs => (loaded ??= source());
