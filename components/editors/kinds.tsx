import {
  FileCode2,
  FileText,
  Globe,
  type LucideIcon,
  MessageSquareText,
  Wrench,
} from "lucide-react";
import type { ReactNode } from "react";
import { newApi } from "@/lib/project/edits-apis.ts";
import { newModule, newPrompt, newResource, newTool } from "@/lib/project/edits-items.ts";
import type { Project } from "@/lib/project/types.ts";
import type { OutlineList } from "@/lib/store/project.ts";
import { ApiEditor } from "../request/api-editor.tsx";
import { ModuleEditor } from "./module-editor.tsx";
import { PromptEditor } from "./prompt-editor.tsx";
import { ResourceEditor } from "./resource-editor.tsx";
import { ToolEditor } from "./tool-editor.tsx";

type Kind = {
  heading: string;
  noun: string;
  icon: LucideIcon;
  /** What it is for, in the outline while there is none and above its editor. */
  purpose: string;
  /** What joins the words of its name. */
  separator: string;
  make: (project: Project) => { id: string };
  Editor: (props: { index: number }) => ReactNode;
};

export const kinds: Record<OutlineList, Kind> = {
  tools: {
    heading: "Tools",
    noun: "tool",
    icon: Wrench,
    purpose: "An action the model can call",
    separator: "_",
    make: newTool,
    Editor: ToolEditor,
  },
  resources: {
    heading: "Resources",
    noun: "resource",
    icon: FileText,
    purpose: "Data a host can read by URI",
    separator: "-",
    make: newResource,
    Editor: ResourceEditor,
  },
  prompts: {
    heading: "Prompts",
    noun: "prompt",
    icon: MessageSquareText,
    purpose: "A request a person can pick",
    separator: "-",
    make: newPrompt,
    Editor: PromptEditor,
  },
  apis: {
    heading: "APIs",
    noun: "API",
    icon: Globe,
    purpose: "A service that requests go to",
    separator: "_",
    make: newApi,
    Editor: ApiEditor,
  },
  modules: {
    heading: "Shared modules",
    noun: "module",
    icon: FileCode2,
    purpose: "Code your handlers import",
    separator: "-",
    make: newModule,
    Editor: ModuleEditor,
  },
};
