interface Props {
  label: string;
  /** Pictures, unless it says otherwise. Empty means any file. */
  accept?: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

/** The device's file picker, lying invisibly over its parent. */
export function FileInput({ label, accept = "image/*,.heic,.heif", multiple, onFiles }: Props) {
  function chosen(input: HTMLInputElement): void {
    const files = [...(input.files ?? [])];
    // Or choosing the same file again would go unnoticed.
    input.value = "";
    if (files.length > 0) onFiles(files);
  }
  return (
    <input
      class="file-input"
      type="file"
      accept={accept || undefined}
      aria-label={label}
      title=""
      multiple={multiple}
      onChange={(event) => chosen(event.currentTarget)}
    />
  );
}
