"""A client of the routes for pages."""


class Notebook:
    def __init__(self, http):
        self.http = http

    def get(self, tail="", **query):
        return self.http.get(f"/api/pages{tail}", params=query).raise_for_status().json()

    def call(self, method, tail, **body):
        return self.http.request(method, f"/api/pages{tail}", json=body or None)

    def new(self, title, markdown="", **fields):
        """Answers its id."""
        made = self.call("POST", "", title=title, markdown=markdown, **fields)
        return made.raise_for_status().json()["id"]

    def text(self, id):
        return self.get(f"/{id}")["markdown"]

    def save(self, id, markdown=None, *, revision=None, **fields):
        revision = revision or self.get(f"/{id}")["revision"]
        saved = self.call("PUT", f"/{id}/text", revision=revision, markdown=markdown, **fields)
        return saved.raise_for_status().json()

    def change(self, id, **fields):
        return self.call("PATCH", f"/{id}", **fields).raise_for_status().json()

    def delete(self, id, **query):
        return self.http.delete(f"/api/pages/{id}", params=query).raise_for_status().json()["pages"]

    def open_to(self, id, *slugs, **fields):
        self.call("PUT", f"/{id}/companions", companions=slugs, **fields).raise_for_status()

    def paths(self):
        """The ids of all pages, by their paths."""
        by_id = {page["id"]: page for page in self.get()["items"]}

        def path(page):
            return (path(by_id[page["parent"]]) + "/" if page["parent"] else "") + page["title"]

        return {path(page): id for id, page in by_id.items()}

    def backlinks(self, id):
        return sorted(each["page"]["title"] for each in self.get(f"/{id}/links")["backlinks"])

    def search(self, q):
        return [each["page"]["title"] for each in self.get("/search", q=q)["items"]]
