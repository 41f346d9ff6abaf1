import { cloneElement, type ReactNode, useState } from "react";
import type { MenuProps } from "./action.ts";
import { loadLate } from "./load-late.ts";

const useDropdown = loadLate("The menus", () => import("./dropdown.tsx"));

/** Until its code has loaded it is only the button, which remembers a press. */
export function Menu(props: MenuProps): ReactNode {
  const loaded = useDropdown();
  const [pressed, setPressed] = useState(false);
  if (loaded) return <loaded.Dropdown {...props} startsOpen={pressed} />;
  function press(): void {
    setPressed(true);
    props.onOpen?.();
  }
  return cloneElement(props.children, { onPointerDown: press, onClick: press });
}
