import { useEffect, useState } from "preact/hooks";

/** Takes files dropped anywhere on the window. Answers whether some are being held over it. */
export function useFileDrop(onFiles: (files: File[]) => void): boolean {
  const [over, setOver] = useState(false);
  useEffect(() => {
    function hover(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(true);
    }
    function drop(event: DragEvent): void {
      const files = [...(event.dataTransfer?.files ?? [])];
      setOver(false);
      if (files.length === 0) return;
      event.preventDefault();
      onFiles(files);
    }
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener("dragover", hover, options);
    addEventListener("dragleave", (event) => event.relatedTarget || setOver(false), options);
    addEventListener("drop", drop, options);
    return () => listening.abort();
  }, []);
  return over;
}
