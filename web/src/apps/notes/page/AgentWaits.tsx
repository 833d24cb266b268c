import { answer, api } from "../../../api/client";
import { notesText } from "../../../i18n/notes";
import { Button } from "../../../ui/Button";
import { Notice } from "../../../ui/Notice";
import { useLoad } from "../../../ui/useLoad";
import { useEvents } from "../context";

/** With the panel closed, an agent's question would wait unseen. */
export function AgentWaits({ page, onOpen }: { page: string; onOpen: () => void }) {
  const text = notesText().page;
  const { data, reload } = useLoad(() =>
    answer(api.GET("/api/threads", { params: { query: { page } } })),
  );
  useEvents((event) => {
    if (event.type === "run" && event.page === page && event.event?.what.kind !== "text") reload();
  });
  if (!data?.items.some(({ state }) => state === "asking")) return null;
  const open = (
    <Button small onClick={onOpen}>
      {text.answer}
    </Button>
  );
  return <Notice actions={open}>{text.waits}</Notice>;
}
