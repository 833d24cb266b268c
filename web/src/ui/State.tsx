import { CloudOff } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Problem } from "../api/problem";
import { explain, t } from "../i18n";
import { Button } from "./Button";
import { Spinner } from "./Progress";
import "./state.css";

interface Props {
  picture: ComponentChildren;
  title: string;
  text: string;
  children?: ComponentChildren;
}

/** What stands in the middle of a screen that has nothing else to show. */
export function State({ picture, title, text, children }: Props) {
  return (
    <div class="state">
      <div class="state-picture">{picture}</div>
      <h2>{title}</h2>
      <p>{text}</p>
      {children}
    </div>
  );
}

/** A spinner while something loads, or why it did not. */
export function Pending(props: { problem?: Problem | null; retry?: () => void; title?: string }) {
  if (!props.problem) {
    return (
      <div class="state loading" role="status" aria-label={t().common.loading}>
        <Spinner />
      </div>
    );
  }
  return (
    <div class="state" role="alert">
      <State
        picture={<CloudOff size={32} />}
        title={props.title ?? t().common.loadFailed}
        text={explain(props.problem)}
      >
        <Button onClick={props.retry}>{t().common.tryAgain}</Button>
      </State>
    </div>
  );
}
