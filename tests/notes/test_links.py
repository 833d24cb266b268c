from dianji.notes import pages, renaming


def test_links_resolve_by_title_alias_and_path_and_follow_each_save(notes):
    people, pets = notes.new("People"), notes.new("Pets")
    nora = notes.new("Nora", "---\naliases: [Sis]\n---\n", parent=people)
    cat = notes.new("Nora", parent=pets)
    diary = notes.new("Diary", "[[sis]] [[Pets/Nora]] [[Leeds]] `[[People]]`")
    notes.new("Vet", "[[Nora]]", parent=pets)

    found = notes.get(f"/{diary}/links")["links"]

    assert [each["page"] and each["page"]["id"] for each in found] == [nora, cat, None]
    assert [notes.backlinks(id) for id in (nora, cat, people)] == [["Diary"], ["Diary", "Vet"], []]
    notes.save(diary, "x" * 5000 + "\nsee [[Peop")
    notes.save(diary, "x" * 5000 + "\nsee [[People]] today")
    assert notes.get(f"/{people}/links")["backlinks"][0]["excerpt"] == "see [[People]] today"
    assert notes.backlinks(nora) == []
    notes.delete(diary)
    assert notes.backlinks(people) == []


def test_links_hold_after_a_rename_and_a_move(server, notes):
    id = notes.new("Old", "---\nalias: Nick\n---\n[[Old#Top]]", parent=notes.new("Box"))
    text = "[[old|shown]] ![[Box/Old.md#^b]] [t](Old.md) [[Nick]] `[[Old]]`"
    source = notes.new("Source", text)

    notes.change(id, title="New one", parent=None)

    rewritten = "[[New one|shown]] ![[New one#^b]] [t](New%20one.md) [[Nick]] `[[Old]]`"
    assert notes.text(source) == rewritten and notes.text(id).endswith("[[New one#Top]]")
    notes.save(source, "[[New one]]")
    # An AI may have no leave to write in other pages, and some titles fit in no link.
    with server.database.write(1) as db:
        renaming.rename(db, pages.get(db, 1, id), "Newer", "agent")
    notes.change(id, title="C# notes")
    assert (notes.text(source), notes.backlinks(id)) == ("[[New one]]", ["Source"])
    notes.change(id, title="Source", parent=notes.paths()["Box"])
    assert (notes.text(source), notes.backlinks(id)) == ("[[Box/Source]]", ["Source"])
