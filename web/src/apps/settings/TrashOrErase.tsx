import type { Problem } from "../../api/problem";
import { t } from "../../i18n";
import { settingsText } from "../../i18n/settingsApp";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";

interface Props {
  trashText: string;
  eraseText: string;
  trash: { run: () => void; busy: boolean; problem?: Problem };
  onErase: () => void;
}

/** The two ways to remove a companion or an account. */
export function TrashOrErase({ trashText, eraseText, trash, onErase }: Props) {
  return (
    <>
      <section class="card stack">
        <div class="stack tight">
          <h2>{settingsText().forNow}</h2>
          <p class="hint">{trashText}</p>
        </div>
        <ProblemNotice problem={trash.problem} />
        <Button busy={trash.busy} onClick={trash.run}>
          {t().common.toTrash}
        </Button>
      </section>
      <section class="card stack">
        <div class="stack tight">
          <h2>{settingsText().forGood}</h2>
          <p class="hint">{eraseText}</p>
        </div>
        <Button danger onClick={onErase}>
          {t().common.erase}
        </Button>
      </section>
    </>
  );
}
