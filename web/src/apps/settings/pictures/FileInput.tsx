interface Props {
  label: string;
  multiple?: boolean;
  onFiles: (files: File[]) => void;
}

/** The device's picture picker, lying invisibly over its parent. */
export function FileInput({ label, multiple, onFiles }: Props) {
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
      accept="image/*,.heic,.heif"
      aria-label={label}
      title=""
      multiple={multiple}
      onChange={(event) => chosen(event.currentTarget)}
    />
  );
}
