import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { PICTURE_FILES } from "./picking";

interface Props {
  class: string;
  label: string;
  /** Goes straight to the camera. */
  camera?: boolean;
  onPick: (files: File[]) => void;
  children: ComponentChildren;
}

export function PictureButton({ label, camera, onPick, children, ...rest }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" aria-label={label} onClick={() => input.current?.click()} {...rest}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        {...(camera
          ? { accept: "image/*", capture: "environment" }
          : { accept: PICTURE_FILES, multiple: true })}
        onChange={({ currentTarget }) => {
          onPick([...(currentTarget.files ?? [])]);
          // So that the same file can be chosen again.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
