import { Languages } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { language } from "../../i18n";
import icon from "../../ui/icon.svg";
import { account } from "../account";
import "./welcome.css";

interface Props {
  title: string;
  text: string;
  compact?: boolean;
  children?: ComponentChildren;
}

/** The look shared by the screens that come before the chat. */
export function Welcome({ title, text, compact, children }: Props) {
  return (
    <main class="screen welcome">
      <div class="page">
        <div class="welcome-body stack">
          <header>
            {!compact && <img src={icon} alt="" width={76} height={76} />}
            <h1>{title}</h1>
            <p>{text}</p>
          </header>
          {children}
        </div>
        {!account.value && <LanguageSwitch />}
      </div>
    </main>
  );
}

function LanguageSwitch() {
  const other = language.value === "zh" ? "en" : "zh";
  const choose = () => {
    language.value = other;
  };
  return (
    <button type="button" class="language-switch" lang={other} onClick={choose}>
      <Languages size={16} />
      {other === "zh" ? "中文" : "English"}
    </button>
  );
}
