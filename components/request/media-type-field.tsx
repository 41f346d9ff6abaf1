import { type ComponentProps, type ReactNode, useId } from "react";
import { TextField } from "../fields/text-field.tsx";

const mediaTypes = [
  "application/json",
  "application/x-www-form-urlencoded",
  "multipart/form-data",
  "text/plain",
  "application/octet-stream",
];

/** An optional media type, with the usual ones on offer. */
export function MediaTypeField(field: ComponentProps<typeof TextField>): ReactNode {
  const id = useId();
  return (
    <>
      <TextField mono optional suggestions={id} {...field} />
      <datalist id={id}>
        {mediaTypes.map((type) => (
          <option key={type}>{type}</option>
        ))}
      </datalist>
    </>
  );
}
