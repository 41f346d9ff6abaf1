import { ArrowLeft } from "lucide-react";
import type { GraphQLNamedType } from "graphql";
import type { ReactNode } from "react";
import { graphqlJs } from "@/lib/graphql/package.ts";
import {
  returnablesOf,
  rootFieldsOf,
  sensiblePaths,
  withReturned,
} from "@/lib/graphql/returned.ts";
import { operationFor } from "@/lib/graphql/root-fields.ts";
import { usableSchema } from "@/lib/graphql/schema.ts";
import { CodeBlock } from "../code/code-block.tsx";
import { useArrival } from "../import/use-arrival.ts";
import { type Branch, TickTree } from "./tick-tree.tsx";

/** What is ticked of a root field, and the operation that this gives. */
export type Returned = { paths: string[]; text: string };

type Props = {
  sdl: string;
  id: string;
  returned?: Returned;
  onChange: (returned: Returned) => void;
  onClose: () => void;
};

export function ReturnedFields({ sdl, id, returned, onChange, onClose }: Props): ReactNode {
  const { getNamedType, isLeafType } = graphqlJs();
  const back = useArrival<HTMLButtonElement>();
  const schema = usableSchema(sdl);
  const root = schema && rootFieldsOf(schema).get(id);
  if (!schema || !root) return null;
  const rootType = getNamedType(root.field.type);
  const paths = returned?.paths ?? sensiblePaths(schema, rootType);

  const branchesOf = (type: GraphQLNamedType, above = "", within?: GraphQLNamedType): Branch[] =>
    returnablesOf(schema, type, within).map(({ key, about, type: inner, field }) => {
      const path = above + key;
      return {
        path,
        name: key,
        type: field ? String(field.type) : "",
        about,
        isTicked: paths.some((each) => each === path || each.startsWith(`${path}.`)),
        inside: isLeafType(inner)
          ? undefined
          : () => branchesOf(inner, `${path}.`, field ? undefined : type),
      };
    });
  const tick = (path: string, on: boolean): void => {
    const next = withReturned(schema, rootType, paths, path, on);
    onChange({ paths: next, text: operationFor(schema, root, next) });
  };

  return (
    <section
      aria-label="Fields to return"
      className="flex min-h-0 min-w-0 flex-col max-md:h-[52dvh]"
    >
      <div className="flex items-center gap-3 border-b py-2 pr-4 pl-2">
        <button ref={back} type="button" className="button" onClick={onClose}>
          <ArrowLeft className="text-muted" />
          All root fields
        </button>
        <h3 className="truncate">
          What <span className="font-mono font-semibold">{root.field.name}</span> returns
        </h3>
      </div>
      <div className="grid min-h-0 grow lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
        <div className="overflow-y-auto p-2">
          {isLeafType(rootType) && (
            <p className="p-2 text-muted">One value, of the type {String(root.field.type)}.</p>
          )}
          <TickTree showsTicked branches={branchesOf(rootType)} onTick={tick} />
        </div>
        <div className="overflow-y-auto border-l max-lg:hidden">
          <CodeBlock code={returned?.text ?? operationFor(schema, root)} language="graphql" />
        </div>
      </div>
    </section>
  );
}
