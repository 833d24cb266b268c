import { answer, api } from "../api/client";
import { Pending } from "../ui/State";
import { useLoad } from "../ui/useLoad";
import { Redirect } from "./Redirect";

/** The link in a push that its carrier can read names the chat only by a number. */
export function OpenLink({ number }: { number: string }) {
  const { data, problem, reload } = useLoad(() =>
    answer(api.GET("/api/push/links/{id}", { params: { path: { id: Number(number) } } })),
  );
  if (data) return <Redirect to={`/chat/${data.companion}`} />;
  if (problem?.status === 404 || problem?.status === 422) return <Redirect to="/chats" />;
  return <Pending problem={problem} retry={reload} />;
}
