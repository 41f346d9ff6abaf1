import type { LucideIcon } from "lucide-react";
import { type ComponentProps, type ReactNode, useMemo } from "react";

type Props = ComponentProps<"button"> & { icon: LucideIcon; label: string; shortcut?: string };

export function IconButton({ icon: Icon, label, shortcut, className, ...rest }: Props): ReactNode {
  const icon = useMemo(() => <Icon />, [Icon]);
  return (
    <button
      type="button"
      aria-label={label}
      title={shortcut ? `${label} (${shortcut})` : label}
      className={`button button-quiet w-7 px-0 ${className ?? ""}`}
      {...rest}
    >
      {icon}
    </button>
  );
}
