import { Laptop, MonitorSmartphone, Smartphone } from "lucide-preact";
import { answer, api } from "../../../api/client";
import { accessText } from "../../../i18n/access";
import { signOut } from "../../../shell/account";
import { Screen } from "../../../shell/Screen";
import { Pending } from "../../../ui/State";
import { useLoad } from "../../../ui/useLoad";
import { Group } from "../Group";
import { type Access, AccessRow } from "./AccessRow";

function iconOf(name: string) {
  if (/iPhone|iPad|Android|HarmonyOS/.test(name)) return Smartphone;
  return /Windows|ChromeOS|Mac|Linux/.test(name) ? Laptop : MonitorSmartphone;
}

export function DevicesScreen() {
  const text = accessText().devices;
  const { data, problem, reload } = useLoad(() => answer(api.GET("/api/devices")));
  const devices = [...(data?.items ?? [])].sort((a, b) => Number(b.current) - Number(a.current));
  // Signing out here also clears what this device keeps.
  const revoke = ({ id, current }: Access) =>
    current
      ? signOut()
      : answer(api.DELETE("/api/devices/{id}", { params: { path: { id } } })).finally(reload);
  return (
    <Screen title={text.title} parent="/settings">
      {data ? (
        <Group note={text.note}>
          <ul class="rows access-rows">
            {devices.map((device) => (
              <AccessRow
                key={device.id}
                access={device}
                icon={iconOf(device.name)}
                name={device.name || text.unknown}
                words={device.current ? { ...text, warning: text.ownWarning } : text}
                revoke={() => revoke(device)}
              />
            ))}
          </ul>
        </Group>
      ) : (
        <Pending problem={problem} retry={reload} />
      )}
    </Screen>
  );
}
