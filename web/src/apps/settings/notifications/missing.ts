import { useEffect, useState } from "preact/hooks";

export type Missing = "inApp" | "https" | "homeScreen" | "oldIos" | "unsupported" | "denied";

const IN_APP = /MicroMessenger| QQ\/|Weibo|DingTalk|Alipay|Lark\/|FBA[NV]|Instagram|Line\/|; wv\)/;

function find(): Missing | undefined {
  const { userAgent, maxTouchPoints } = navigator;
  const hasPush = "serviceWorker" in navigator && "PushManager" in window;
  if (hasPush && "Notification" in window) {
    return Notification.permission === "denied" ? "denied" : undefined;
  }
  if (IN_APP.test(userAgent)) return "inApp";
  if (!isSecureContext) return "https";
  // An iPad calls itself a Mac.
  if (/iPhone|iPad/.test(userAgent) || (/Macintosh/.test(userAgent) && maxTouchPoints > 1)) {
    return matchMedia("(display-mode: standalone)").matches ? "oldIos" : "homeScreen";
  }
  return "unsupported";
}

/** What stands between this browser and Web Push. The user may leave to put it right. */
export function useMissing(): Missing | undefined {
  const [, look] = useState({});
  useEffect(() => {
    const left = new AbortController();
    addEventListener("focus", () => look({}), { signal: left.signal });
    document.addEventListener("visibilitychange", () => look({}), { signal: left.signal });
    return () => left.abort();
  }, []);
  return find();
}
