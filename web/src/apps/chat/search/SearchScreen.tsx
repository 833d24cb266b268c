import { Screen } from "../../../shell/Screen";

export function SearchScreen({ slug }: { slug: string }) {
  return (
    <Screen title="Search" parent={`/chat/${slug}`}>
      {null}
    </Screen>
  );
}
