import { useSignal } from "@preact/signals";
import {
  DoorOpen,
  Gauge,
  LogOut,
  Smartphone,
  Sparkles,
  TextSearch,
  Trash2,
  UserRound,
  UserRoundMinus,
} from "lucide-preact";
import { answer, api } from "../../api/client";
import type { Account, Companion } from "../../api/types";
import { t } from "../../i18n";
import { changeAccount, signOut } from "../../shell/account";
import { go } from "../../shell/route";
import { Screen } from "../../shell/Screen";
import { Avatar } from "../../ui/Avatar";
import { Button } from "../../ui/Button";
import { ProblemNotice } from "../../ui/Notice";
import { Row, RowIcon } from "../../ui/Row";
import { useAction } from "../../ui/useAction";
import { useLoad } from "../../ui/useLoad";
import { ReflectionSwitch } from "./ReflectionSwitch";

function Reflection({ on }: { on: boolean }) {
  const wanted = useSignal(on);
  const save = useAction((reflects: boolean) => {
    wanted.value = reflects;
    return changeAccount({ reflects });
  });
  return (
    <div class="card stack">
      <ReflectionSwitch on={save.busy ? wanted.value : on} onChange={save.run} />
      <ProblemNotice problem={save.problem} />
    </div>
  );
}

export function SettingsHome({ me, companion }: { me: Account; companion?: Companion }) {
  const text = t().settings;
  const model = useLoad(() => answer(api.GET("/api/model"))).data;
  const leave = useAction(signOut);
  const open = (page: string) => () => go(`/settings/${page}`);
  const modelName = model && (model.source === "own" ? model.name : t().model[model.source]);
  return (
    <Screen title={text.title} parent="/">
      {companion && (
        <div class="rows">
          <Row
            picture={<Avatar name={companion.name} slug={companion.slug} />}
            title={companion.name}
            detail={text.personaDetail}
            onClick={open(`persona/${companion.slug}`)}
          />
          <Row
            picture={<RowIcon icon={TextSearch} />}
            title={text.index}
            detail={text.indexDetail}
            onClick={open(`index/${companion.slug}`)}
          />
        </div>
      )}
      <div class="rows">
        <Row
          picture={<RowIcon icon={Sparkles} />}
          title={t().model.title}
          detail={modelName || "…"}
          onClick={open("model")}
        />
        <Row
          picture={<RowIcon icon={UserRound} />}
          title={me.display_name}
          detail={text.accountDetail}
          onClick={open("account")}
        />
        <Row
          picture={<RowIcon icon={Smartphone} />}
          title={text.phone}
          detail={text.phoneDetail}
          onClick={open("phone")}
        />
        {me.is_admin && (
          <Row
            picture={<RowIcon icon={Gauge} />}
            title={text.server}
            detail={text.serverDetail}
            onClick={open("server")}
          />
        )}
      </div>
      <Reflection on={me.reflects} />
      <div class="rows">
        {companion && (
          <Row
            picture={<RowIcon icon={UserRoundMinus} />}
            title={t().companions.remove(companion.name)}
            detail={t().companions.removeDetail}
            onClick={open(`remove/${companion.slug}`)}
          />
        )}
        <Row
          picture={<RowIcon icon={Trash2} />}
          title={t().companions.trash}
          detail={t().companions.trashDetail}
          onClick={open("trash")}
        />
        <Row
          picture={<RowIcon icon={DoorOpen} />}
          title={text.leave}
          detail={text.leaveDetail}
          onClick={open("leave")}
        />
      </div>
      <ProblemNotice problem={leave.problem} />
      <Button busy={leave.busy} onClick={leave.run}>
        <LogOut size={18} />
        {text.signOut}
      </Button>
    </Screen>
  );
}
