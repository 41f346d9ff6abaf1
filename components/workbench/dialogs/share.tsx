import { Save } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { PROJECT_FILE } from "@/lib/project/choices.ts";
import type { Result } from "@/lib/result.ts";
import { saveProjectFile } from "@/lib/store/files.ts";
import { makeLink } from "@/lib/store/links.ts";
import { closeDialog } from "@/lib/store/view.ts";
import { reportFailure } from "@/lib/store/notice.ts";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Modal } from "./modal.tsx";

function Link({ url }: { url: string }): ReactNode {
  return (
    <>
      <div className="flex items-center gap-2">
        <input
          readOnly
          aria-label="Link"
          className="control truncate font-mono text-xs"
          value={url}
          onFocus={({ target }) => target.select()}
        />
        <CopyButton label="Copy the link" text={url} />
      </div>
      <ul className="list-disc space-y-1 pl-4 text-xs text-muted">
        <li>
          Whoever has it gets a copy of the project as it is now, with your code and examples.
        </li>
        <li>Opening it runs nothing, and secret settings have no values in it.</li>
        {["localhost", "127.0.0.1", "[::1]"].includes(location.hostname) && (
          <li>It points to this computer. For someone on another, send the file.</li>
        )}
      </ul>
    </>
  );
}

export function Share(): ReactNode {
  const [link, setLink] = useState<Result<string>>();
  useEffect(() => {
    makeLink().then(setLink, (cause) => {
      closeDialog();
      reportFailure("The link could not be made", cause);
    });
  }, []);
  if (!link) return null;
  return (
    <Modal
      title="Share"
      description="A link holds the whole project after its #, which browsers send to no server."
    >
      {link.ok ? (
        <Link url={link.value} />
      ) : (
        <p>This project is too large for a link. {link.message} Send the file instead.</p>
      )}
      <button
        type="button"
        className={link.ok ? "button" : "button button-primary"}
        onClick={() => void saveProjectFile()}
      >
        <Save />
        Save {PROJECT_FILE}
      </button>
    </Modal>
  );
}
