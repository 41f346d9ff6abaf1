import type { GraphQLInputType } from "graphql";
import { graphqlJs } from "./package.ts";

export const UPLOAD = "Upload";
export const NO_UPLOADS = "An Upload needs a multipart request, and a GraphQL tool sends JSON.";

/** Whether no value of it can be given without a file. */
export function needsUpload(type: GraphQLInputType): boolean {
  const { getNamedType, isInputObjectType, isRequiredInputField, isScalarType } = graphqlJs();
  const reached = new Set([getNamedType(type)]);
  for (const named of reached) {
    if (isScalarType(named) && named.name === UPLOAD) return true;
    for (const field of isInputObjectType(named) ? Object.values(named.getFields()) : [])
      if (isRequiredInputField(field)) reached.add(getNamedType(field.type));
  }
  return false;
}
