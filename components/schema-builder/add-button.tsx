import { Plus } from "lucide-react";
import type { ReactNode } from "react";

export function AddButton({ noun, onClick }: { noun: string; onClick: () => void }): ReactNode {
  return (
    <button
      type="button"
      className="button button-quiet h-6 gap-1 pl-1.5 text-xs"
      onClick={onClick}
    >
      <Plus className="size-3" />
      Add {noun}
    </button>
  );
}
