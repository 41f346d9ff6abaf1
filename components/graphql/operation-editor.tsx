import { type ReactNode, useEffect } from "react";
import { below, type PathTo, ROOT } from "@/lib/edit/typed-path.ts";
import type { Resource, Tool } from "@/lib/project/types.ts";
import type { Path } from "@/lib/schema/types.ts";
import { useProblemsAt } from "@/lib/store/compiling/problems.ts";
import { loadGraphql } from "@/lib/store/load-graphql.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { CodeFrame } from "../behaviours/own-code.tsx";
import { useMonaco } from "../code/use-monaco.ts";
import { TextField } from "../fields/text-field.tsx";
import { Parameters } from "../request/parameters.tsx";
import { ApiChoice, Credentials, MoreOptions } from "../request/request-editor.tsx";
import { Requirement } from "../request/requirement.tsx";
import { UrlField } from "../request/setting-fields.tsx";
import { loadLate } from "../ui/load-late.ts";
import { SchemaBox } from "./schema-box.tsx";

const useGraphql = loadLate("The GraphQL editor", loadGraphql);
const useLanguage = loadLate("GraphQL completion", () => import("./language.ts"));

/** The operation of the tool or resource at a path, and where it is sent. */
export function OperationEditor({ item }: { item: PathTo<Tool | Resource> }): ReactNode {
  const path = below(item, "request");
  const request = useValue(path);
  const apis = useValue(below(ROOT, "apis")) ?? [];
  if (!useGraphql() || !request) return null;
  const apiIndex = apis.findIndex(({ id }) => id === request.apiId);
  const api = apis[apiIndex];
  const server = request.baseUrlSetting
    ? below(path, "baseUrlSetting")
    : below(below(ROOT, "apis", apiIndex), "baseUrlSetting");

  return (
    <div className="space-y-4 pt-1">
      <div className="grid gap-4 @md:grid-cols-[9rem_1fr]">
        <ApiChoice path={path} apis={apis} api={api} />
        <UrlField
          path={server}
          label={request.path ? "Base URL" : "Endpoint"}
          placeholder="https://api.example.com/graphql"
        />
      </div>
      {api && <SchemaBox api={api} request={request} />}
      <OperationText item={item} sdl={api?.graphql?.schema} />
      <Credentials path={path} isOwn={Boolean(request.security)} api={api} apiIndex={apiIndex} />
      {request.security && (
        <Requirement path={below(path, "security")} credentials={api?.credentials ?? []} />
      )}
      <MoreOptions
        item={item}
        hides={[below(path, "path"), below(path, "parameters")]}
        isUsed={request.path !== "" || request.parameters.length > 0}
      >
        <div className="col-span-full space-y-3">
          <TextField
            mono
            path={below(path, "path")}
            label="Path"
            placeholder="None"
            hint="What follows the base URL, when that is not the endpoint itself."
          />
          <Parameters
            item={item}
            extra="A header, or in the body a variable's name with a fixed value or a setting."
          />
        </div>
      </MoreOptions>
    </div>
  );
}

function OperationText({ item, sdl }: { item: PathTo<Tool | Resource>; sdl?: string }): ReactNode {
  const path = below(item, "graphql", "operation");
  return (
    <>
      <CodeFrame
        path={path}
        ownerId={useValue(below(item, "id")) ?? ""}
        label="Query or mutation"
        language="graphql"
        text={useValue(path) ?? ""}
        note="One only, with its fragments"
      />
      <LanguageHelp path={path} sdl={sdl} />
    </>
  );
}

/** After the editor, whose effect makes the model that this one marks. */
function LanguageHelp({ path, sdl }: { path: Path; sdl?: string }): null {
  const [monaco, language, problems] = [useMonaco(), useLanguage(), useProblemsAt(path)];
  useEffect(() => monaco && language?.assist(monaco, sdl), [monaco, language, sdl]);
  useEffect(() => monaco && language?.mark(monaco, problems), [monaco, language, problems]);
  return null;
}
