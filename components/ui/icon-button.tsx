import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

type Props = ComponentProps<"button"> & { icon: LucideIcon; label: string; shortcut?: string };

export function IconButton({ icon: Icon, label, shortcut, className, ...rest }: Props): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      className={`button button-quiet w-7 px-0 ${className ?? ""}`}
      {...rest}
    >
      <Icon />
    </button>
  );
}
