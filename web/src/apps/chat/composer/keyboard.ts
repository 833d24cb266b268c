// Older Safari ends the composition before its Enter arrives; only this code gives it away.
const IME_KEY_CODE = 229;

export const isComposing = (event: KeyboardEvent) =>
  event.isComposing || event.keyCode === IME_KEY_CODE;

export const hasRealKeyboard = () => matchMedia("(pointer: fine)").matches;
