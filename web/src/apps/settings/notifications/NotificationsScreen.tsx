import { useState } from "preact/hooks";
import { answer, api } from "../../../api/client";
import { notificationText } from "../../../i18n/notifications";
import { Screen } from "../../../shell/Screen";
import { ProblemNotice } from "../../../ui/Notice";
import { Row, RowIcon } from "../../../ui/Row";
import { Pending } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import { AddSheet, type App } from "./AddSheet";
import { ChannelCard, ICONS } from "./ChannelCard";
import { ThisDevice } from "./ThisDevice";
import "./notifications.css";

const APPS: App[] = ["bark", "ntfy", "serverchan"];

export function NotificationsScreen() {
  const text = notificationText();
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/push/channels")));
  const [adding, setAdding] = useState<App>();
  const [added, setAdded] = useState<number>();
  const others = data?.items.filter(({ current }) => !current) ?? [];
  function onAdded(id: number): void {
    setAdded(id);
    reload();
  }
  return (
    <Screen title={text.title} parent="/settings">
      {data ? (
        <>
          <ProblemNotice problem={problem} />
          <Group title={text.here}>
            <ThisDevice
              own={data.items.find(({ current }) => current)}
              serverKey={data.key}
              onChange={reload}
            />
          </Group>
          {others.length > 0 && (
            <Group title={text.elsewhere}>
              {others.map((one) => (
                <ChannelCard
                  key={one.id}
                  channel={one}
                  isNew={one.id === added}
                  onChange={reload}
                />
              ))}
            </Group>
          )}
          <Group title={text.add} note={text.addNote}>
            <div class="rows compact">
              {APPS.map((app) => (
                <Row
                  key={app}
                  picture={<RowIcon icon={ICONS[app]} />}
                  title={text.apps[app].name}
                  detail={text.apps[app].fits}
                  onClick={() => setAdding(app)}
                />
              ))}
            </div>
          </Group>
        </>
      ) : (
        <Pending problem={problem} retry={reload} />
      )}
      {adding && <AddSheet kind={adding} onAdded={onAdded} onClose={() => setAdding(undefined)} />}
    </Screen>
  );
}
