import "./progress.css";

export function Spinner() {
  return <span class="spinner" aria-hidden="true" />;
}

/** A bar with its label. Without a total it only shows that work goes on. */
export function Progress(props: { label: string; figure?: string; done: number; total: number }) {
  return (
    <div class="progress">
      <span>{props.label}</span>
      <span>{props.figure}</span>
      {props.total > 0 ? (
        <progress key="known" aria-label={props.label} value={props.done} max={props.total} />
      ) : (
        <progress key="unknown" aria-label={props.label} />
      )}
    </div>
  );
}
