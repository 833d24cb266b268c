import { CloudOff } from "lucide-preact";
import { disconnected } from "../api/events";
import { t } from "../i18n";

export function OfflineLine() {
  return (
    <div class="offline" aria-live="polite">
      {disconnected.value && (
        <p>
          <CloudOff size={15} />
          {t().shell.offline}
        </p>
      )}
    </div>
  );
}
