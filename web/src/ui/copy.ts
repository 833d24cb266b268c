/**
 * Puts text on the clipboard. A plain http:// address has only the old way, for which Safari wants
 * something selected: `shownIn`.
 */
export async function copy(text: string, shownIn: Node): Promise<boolean> {
  if (navigator.clipboard) {
    return navigator.clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  }
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", fill);
  getSelection()?.selectAllChildren(shownIn);
  const copied = document.execCommand("copy");
  getSelection()?.removeAllRanges();
  document.removeEventListener("copy", fill);
  return copied;
}
