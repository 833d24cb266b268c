import { useSignal } from "@preact/signals";
import { useState } from "preact/hooks";
import { memoryText } from "../../../i18n/memory";
import { Button } from "../../../ui/Button";
import { Form, TextField } from "../../../ui/Form";
import { useMemory } from "../context";
import { MemoryScreen } from "../MemoryScreen";
import { Findings } from "./Findings";
import "./erasing.css";

export function ForgetScreen() {
  const text = memoryText().forget;
  const { name } = useMemory().companion;
  const typed = useSignal("");
  const [asked, setAsked] = useState({ phrase: "", round: 0 });
  const ask = (phrase: string) => setAsked({ phrase, round: asked.round + 1 });

  function erased(more: boolean): void {
    // The phrase is itself the secret, so it leaves the screen when its work is done.
    typed.value = more ? asked.phrase : "";
    ask(typed.value);
  }
  return (
    <MemoryScreen title={text.title}>
      <p class="memory-lead">{text.about(name)}</p>
      <div class="forget-form">
        <Form onSubmit={() => ask(typed.value.trim())}>
          <TextField label={text.phrase} value={typed} maxLength={1000} required />
          <Button submit>{text.find}</Button>
        </Form>
      </div>
      {asked.phrase && <Findings key={asked.round} phrase={asked.phrase} onErased={erased} />}
    </MemoryScreen>
  );
}
