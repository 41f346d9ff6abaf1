import {
  buildSchema,
  type GraphQLFieldResolver,
  type GraphQLOutputType,
  graphql,
  isAbstractType,
  isEnumType,
  isLeafType,
  isListType,
  isNonNullType,
} from "graphql";
import type { Responder } from "./mock-api.ts";

export const TRACKER_SCHEMA = `
scalar DateTime
scalar Money
enum State { OPEN CLOSED }
interface Node { id: ID! }
type User implements Node { id: ID! name: String! email: String }
type Issue implements Node {
  id: ID!
  "What the issue is about."
  title: String!
  name: String
  state: State!
  createdAt: DateTime!
  points: Int @deprecated(reason: "Use estimate.")
  assignee: User
  comments(first: Int, after: String): CommentConnection!
}
type Comment { id: ID! body: String! }
type PageInfo { hasNextPage: Boolean! endCursor: String }
type IssueConnection { nodes: [Issue!]! pageInfo: PageInfo! }
type CommentEdge { node: Comment! }
type CommentConnection { edges: [CommentEdge!]! pageInfo: PageInfo! }
union Hit = Issue | User
input Comparator { eq: String contains: String }
input IssueFilter { title: Comparator state: State and: [IssueFilter!] }
input IssueInput {
  "A short summary."
  title: String!
  state: State = OPEN
  budget: Money
  due: DateTime
}
type IssuePayload { success: Boolean! issue: Issue }
type Query {
  "Finds one issue by its id, with all that is known of it."
  issue("Such as ENG-42." id: ID!): Issue
  issues(filter: IssueFilter, first: Int = 50, after: String, last: Int, before: String): IssueConnection!
  search(text: String!): [Hit!]!
  viewer: User!
}
type Mutation {
  issueCreate(input: IssueInput!): IssuePayload!
  issueDelete(id: ID!): IssuePayload!
}
type Subscription { issueChanged: Issue }
`;

const LEAVES: Record<string, unknown> = { Int: 1, Float: 1.5, Boolean: false };

/** A real GraphQL server over a schema. What `rootValue` does not resolve gets a made-up value of its type. */
export function graphqlServer(sdl: string, rootValue: object = {}): Responder {
  const schema = buildSchema(sdl, { assumeValid: true });
  function madeUp(type: GraphQLOutputType): unknown {
    if (isNonNullType(type)) return madeUp(type.ofType);
    if (isListType(type)) return [madeUp(type.ofType)];
    if (isEnumType(type)) return type.getValues()[0]?.name;
    if (isLeafType(type)) return LEAVES[type.name] ?? "text";
    return isAbstractType(type) ? { __typename: schema.getPossibleTypes(type)[0]?.name } : {};
  }
  const fieldResolver: GraphQLFieldResolver<Record<string, unknown>, unknown> = (
    source,
    args,
    _context,
    { fieldName, returnType },
  ) => {
    const own = fieldName in source ? source[fieldName] : madeUp(returnType);
    return typeof own === "function" ? own(args) : own;
  };
  return async ({ body }) => {
    const { query: source, variables: variableValues } = JSON.parse(body.toString());
    return { body: await graphql({ schema, source, variableValues, rootValue, fieldResolver }) };
  };
}
