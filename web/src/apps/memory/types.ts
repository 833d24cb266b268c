import type { components } from "../../api/schema";

type Schemas = components["schemas"];

export type Story = Schemas["Story"];
export type Thing = Story["thing"];
export type Fact = Schemas["FactView"];
export type Experience = Schemas["ExperienceView"];
export type Diary = Schemas["DiaryView"];
export type Highlight = Schemas["HighlightView"];
export type Relation = Schemas["RelationView"];
export type End = Schemas["End"];
export type Change = Schemas["ChangeView"];
export type Candidate = Schemas["Candidate"];
export type Going = Schemas["Going"];
export type Trashed = Schemas["Trashed"];
export type Found = Schemas["Found"];
export type Selection = Schemas["Selection"];
export type ThingChange = Schemas["ThingChange"];
export type Kind = Thing["kind"];
export type Certainty = Experience["certainty"];
export type NewFact = Schemas["NewFact"];
export type NewExperience = Schemas["NewExperience"];
export type NewRelation = Schemas["NewRelation"];
export type Erasing = Schemas["Erasing"];
export type Review = Schemas["Review"];
export type Overview = Schemas["Overview"];
export type Core = Schemas["CoreView"];

export const endsOf = (relation: Relation) => relation.ends as [from: End, to: End];

export interface Page<T> {
  items: T[];
  next: string | null;
}
