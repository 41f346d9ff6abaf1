import { ChevronRight, Code, KeyRound } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import { below, type PathTo, ROOT, valueAt } from "@/lib/edit/typed-path.ts";
import type { Api, HttpRequest, Resource, Tool } from "@/lib/project/types.ts";
import type { Path } from "@/lib/schema/types.ts";
import { setValue, typeValue, useProject } from "@/lib/store/project.ts";
import { chooseApi, convertToCode, takeAddress } from "@/lib/store/editing/requests.ts";
import { useValue } from "@/lib/store/use-value.ts";
import { reveal } from "@/lib/store/screen/view.ts";
import { Anchor } from "../fields/anchor.tsx";
import { CheckField, SelectField } from "../fields/choice-fields.tsx";
import { ListField } from "../fields/list-field.tsx";
import { Labelled } from "../fields/labelled.tsx";
import { TextField } from "../fields/text-field.tsx";
import { useFold } from "../fields/use-fold.ts";
import { Select } from "../ui/inputs.tsx";
import { MediaTypeField } from "./media-type-field.tsx";
import { Parameters } from "./parameters.tsx";
import { describeRequirement, Requirement } from "./requirement.tsx";
import { ResultOptions } from "./result-options.tsx";
import { UrlField } from "./setting-fields.tsx";

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "QUERY"];

/** What this editor itself shows. Its rows and fields follow their own values, so typing draws only those. */
function outlineOf(
  request: HttpRequest,
): Omit<HttpRequest, "path" | "parameters"> & { hasBody: boolean } {
  const { path: _path, parameters, ...rest } = request;
  return {
    ...rest,
    hasBody: Boolean(rest.bodyType) || parameters.some((each) => each.in === "body"),
  };
}

/** The request of the tool or resource at a path. */
export function RequestEditor({ item: itemPath }: { item: PathTo<Tool | Resource> }): ReactNode {
  const path = below(itemPath, "request");
  const request = useProject(
    useShallow(({ project }) => {
      const whole = valueAt(project, path);
      return whole && outlineOf(whole);
    }),
  );
  const apis = useValue(below(ROOT, "apis")) ?? [];
  if (!request) return null;
  const apiIndex = apis.findIndex(({ id }) => id === request.apiId);
  const holder: PathTo<HttpRequest | Api> = request.baseUrlSetting
    ? path
    : below(ROOT, "apis", apiIndex);
  const methods = [...new Set([...METHODS, request.method])];

  return (
    <div className="space-y-4 pt-1">
      <div className="grid gap-4 @md:grid-cols-[9rem_1fr]">
        <ApiChoice path={path} apis={apis} api={apis[apiIndex]} />
        <UrlField
          path={below(holder, "baseUrlSetting")}
          label="Base URL"
          placeholder="https://api.example.com/v1"
        />
      </div>
      <Anchor path={path}>
        <div
          className="grid grid-cols-[6.5rem_1fr] gap-4 @md:grid-cols-[9rem_1fr]"
          onPaste={(event) => {
            const { value, selectionStart, selectionEnd } = event.target as HTMLInputElement;
            const rest = value.slice(0, selectionStart ?? 0) + value.slice(selectionEnd ?? 0);
            const text = event.clipboardData.getData("text/plain");
            if (takeAddress(itemPath, text, rest === "" || rest === "/")) event.preventDefault();
          }}
        >
          <SelectField
            path={below(path, "method")}
            label="Method"
            options={methods.map((value) => ({ value, label: value }))}
          />
          <TextField
            mono
            path={below(path, "path")}
            label="Path"
            placeholder="/orders/{id}"
            hint="A {name} here is an input. You can paste a whole URL."
            className="min-w-0"
          />
        </div>
      </Anchor>
      <Parameters item={itemPath} />
      <div className="grid gap-4 @md:grid-cols-2">
        {request.hasBody && <MediaTypeField path={below(path, "bodyType")} label="Body type" />}
        <Credentials
          path={path}
          isOwn={Boolean(request.security)}
          api={apis[apiIndex]}
          apiIndex={apiIndex}
        />
        <ListField
          kind="commas"
          path={below(path, "keep")}
          label="Fields to keep"
          placeholder="All"
          hint="Of a JSON reply, such as total, items.id."
          values={request.keep}
          onChange={(keep) => typeValue(below(path, "keep"), keep)}
        />
      </div>
      {request.security && (
        <Requirement
          path={below(path, "security")}
          credentials={apis[apiIndex]?.credentials ?? []}
        />
      )}
      {itemPath[0] === "tools" && <ResultOptions path={path} />}
      <More item={itemPath} />
    </div>
  );
}

export function ApiChoice({
  path,
  apis,
  api,
}: {
  path: PathTo<HttpRequest>;
  apis: Api[];
  api?: Api;
}): ReactNode {
  const options = [
    ...(api ? [] : [{ value: "missing", label: "Choose…" }]),
    ...apis.map(({ id, name }) => ({ value: `api ${id}`, label: name || "Unnamed API", id })),
    { value: "new", label: "New API" },
  ];
  return (
    <Labelled path={below(path, "apiId")} label="API" className={api ? undefined : "col-span-full"}>
      {(control) => (
        <Select
          {...control}
          value={api ? `api ${api.id}` : "missing"}
          options={options}
          onChange={(value) => chooseApi(path, apis.find(({ id }) => `api ${id}` === value)?.id)}
        />
      )}
    </Labelled>
  );
}

type CredentialsProps = { path: PathTo<HttpRequest>; isOwn: boolean; api?: Api; apiIndex: number };

export function Credentials({ path, isOwn, api, apiIndex }: CredentialsProps): ReactNode {
  if (!api) return null;
  const options = [
    { value: "api", label: `As the API: ${describeRequirement(api)}` },
    { value: "own", label: "Chosen for this request" },
  ];
  const editApi = (
    <button
      type="button"
      className="inline-flex cursor-pointer items-center gap-1 font-medium text-accent-ink hover:underline"
      onClick={() => reveal(["apis", apiIndex, "credentials"])}
    >
      <KeyRound className="size-3" />
      {api.credentials.length > 0 ? "Edit the API's credentials" : "Add a token or key to the API"}
    </button>
  );
  return (
    <Labelled path={below(path, "security")} label="Credentials" hint={editApi}>
      {(control) => (
        <Select
          {...control}
          value={isOwn ? "own" : "api"}
          options={options}
          onChange={(value) =>
            setValue(below(path, "security"), value === "own" ? api.security : undefined)
          }
        />
      )}
    </Labelled>
  );
}

type MoreProps = {
  item: PathTo<Tool | Resource>;
  hides: Path[];
  /** It starts open. */
  isUsed?: boolean;
  children: ReactNode;
};

export function MoreOptions({ item, hides, isUsed, children }: MoreProps): ReactNode {
  const [open, toggle] = useFold(hides, isUsed);
  return (
    <div className="space-y-3">
      <div className="flex items-center justify-between gap-2">
        <button
          type="button"
          aria-expanded={open}
          className="button button-quiet gap-1 pl-0.5 text-xs"
          onClick={toggle}
        >
          <ChevronRight className={`size-3.5 ${open ? "rotate-90" : ""}`} />
          More options
        </button>
        <button
          type="button"
          className="button h-7 text-xs"
          onClick={() => void convertToCode(item)}
        >
          <Code className="size-3.5" />
          Convert to own code
        </button>
      </div>
      {open && <div className="grid gap-3 rounded-md bg-panel p-3 @md:grid-cols-2">{children}</div>}
    </div>
  );
}

function More({ item }: { item: PathTo<Tool | Resource> }): ReactNode {
  const path = below(item, "request");
  const hides = ["accept", "baseUrlSetting", "bodyOptional", "expectsJson"].map((key) => [
    ...path,
    key,
  ]);
  const settings = useValue(below(ROOT, "settings")) ?? [];
  const servers = [
    { value: "", label: "The API's" },
    ...settings.filter(({ secret }) => !secret).map(({ id, name }) => ({ value: id, label: name })),
  ];
  return (
    <MoreOptions item={item} hides={hides}>
      <MediaTypeField
        path={below(path, "accept")}
        label="Accept header"
        placeholder="JSON first, then anything"
      />
      <SelectField
        path={below(path, "baseUrlSetting")}
        label="Base URL setting"
        options={servers}
      />
      <CheckField
        optional
        path={below(path, "bodyOptional")}
        label="Send no body when it would be empty"
      />
      <CheckField
        optional
        path={below(path, "expectsJson")}
        label="An HTML page as the reply is a failure"
      />
    </MoreOptions>
  );
}
