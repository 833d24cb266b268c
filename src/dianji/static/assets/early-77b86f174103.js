// Runs before the first paint, which the app's own script may miss: no flash of another theme.
try {
  const { scheme, theme } = JSON.parse(localStorage.getItem("dianji/known/look"));
  document.documentElement.dataset.theme = scheme;
  document.documentElement.className = `theme-${theme}`;
} catch {
  // Nothing is kept, so the default stands.
}
