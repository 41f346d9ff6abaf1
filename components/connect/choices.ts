import { create } from "zustand";
import type { System } from "@/lib/emit/hosts/client.ts";
import type { Route } from "@/lib/emit/hosts/route.ts";

type Transport = Route["transport"];

type Choices = {
  clientId?: string;
  transport?: Transport;
  system: System;
  /** The project's folder for stdio, and the server's URL for HTTP. */
  places: Record<Transport, string>;
};

function ownSystem(): System {
  if (navigator.userAgent.includes("Windows")) return "win32";
  return navigator.userAgent.includes("Mac") ? "darwin" : "linux";
}

/** These describe a person's machine, so they are no part of the project, which may be shared. */
export const useChoices = create<Choices>(() => ({
  system: ownSystem(),
  places: { stdio: "", http: "" },
}));
