"""Clients of the tools. A refusal comes back as `{"refused": code, "detail": …}` from each."""

import json
from types import MappingProxyType


class Tools:
    def __init__(self, http):
        self.http = http

    def call(self, name, /, **arguments):
        response = self.http.post(f"/api/tools/{name}", json=arguments)
        self.status, answer = response.status_code, response.json()
        return answer if response.is_success else {"refused": answer["code"], **answer}

    def switch(self, name, enabled):
        self.http.put(f"/api/tool-switches/{name}", json={"enabled": enabled}).raise_for_status()

    def token(self, name="a client", **fields):
        made = self.http.post("/api/tokens", json={"name": name, **fields})
        return made.raise_for_status().json()["token"]

    def audit(self, **query):
        return self.http.get("/api/tool-calls", params=query).raise_for_status().json()["items"]


class Mcp:
    HEADERS = MappingProxyType({"Content-Type": "application/json"})

    def __init__(self, http):
        self.http = http

    def call(self, name, /, **arguments):
        params = {"name": name, "arguments": arguments}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        response = self.http.post("/mcp/", json=body)
        if not response.is_success:
            return {"refused": response.json()["code"]}
        result = response.json()["result"]
        assert not result.get("isError")
        [content] = result["content"]
        self.size = len(content["text"].encode())
        return json.loads(content["text"])


def block(search, replace):
    """One edit, as quick edit asks a model to write it."""
    return f"<<<<<<< SEARCH\n{search}\n=======\n{replace}\n>>>>>>> REPLACE"
