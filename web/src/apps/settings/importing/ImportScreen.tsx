import { FileUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { importText } from "../../../i18n/importing";
import { Screen } from "../../../shell/Screen";
import type { SignedIn } from "../../../shell/signedIn";
import { classes } from "../../../ui/classes";
import { More } from "../../../ui/Form";
import { useFileDrop } from "../collections/useFileDrop";
import { FileInput } from "../pictures/FileInput";
import { Found } from "./Found";
import { type Importing, importingOf } from "./importing";
import { Outcome } from "./Outcome";
import { PastImports } from "./PastImports";
import { Refusal } from "./Remarks";
import { Sending, Working } from "./Working";
import "../collections/collections.css";
import "../pictures/pictures.css";
import "./importing.css";

/** With a slug, what is chosen goes to that companion unless the user says otherwise. */
export function ImportScreen({ signedIn, slug }: { signedIn: SignedIn; slug?: string }) {
  const importing = importingOf(signedIn);
  const over = useFileDrop(([file]) => file && void importing.choose(file, slug));
  useEffect(() => {
    void importing.resume();
    return () => {
      // Once an end has been seen, the next visit starts afresh.
      const state = importing.upload.value?.state;
      if (state === "done" || state === "failed") void importing.forget();
    };
  }, [importing]);
  return (
    <Screen title={importText().title} parent="/settings">
      <Step signedIn={signedIn} importing={importing} over={over} slug={slug} />
    </Screen>
  );
}

function Step(props: { signedIn: SignedIn; importing: Importing; over: boolean; slug?: string }) {
  const { signedIn, importing, over, slug } = props;
  const text = importText();
  const upload = importing.upload.value;
  const sending = importing.sending.value;
  if (sending) return <Sending {...sending} onCancel={() => importing.forget()} />;
  if (upload?.result) {
    return <Outcome signedIn={signedIn} importing={importing} result={upload.result} />;
  }
  if (upload?.state === "importing" || (upload?.state === "reading" && !upload.preview)) {
    return <Working upload={upload} onCancel={() => importing.forget()} />;
  }
  if (upload?.preview) {
    return <Found importing={importing} upload={upload} preview={upload.preview} />;
  }
  return (
    <>
      <div class={classes("drop-zone import-drop", { over })}>
        <span class="state-picture">
          <FileUp size={32} />
        </span>
        <h2>{text.invitation}</h2>
        <p class="hint">{text.takes}</p>
        <span class="button primary" aria-hidden="true">
          {text.choose}
        </span>
        <FileInput
          label={text.choose}
          accept=""
          onFiles={([file]) => file && void importing.choose(file, slug)}
        />
      </div>
      <Refusal problem={importing.problem.value ?? upload?.problem} />
      <More label={text.howTo}>
        <dl class="import-sources card">
          {text.sources.map(([app, how]) => (
            <div key={app}>
              <dt>{app}</dt>
              <dd class="hint">{how}</dd>
            </div>
          ))}
        </dl>
      </More>
      <PastImports signedIn={signedIn} />
    </>
  );
}
