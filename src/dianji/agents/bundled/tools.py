"""The little of an MCP client that it takes to list tools and call them."""

from itertools import count

from dianji.agents.bundled.requests import Failure, Json, Requests, documents

PROTOCOL = "2025-11-25"


class Tools:
    def __init__(self, server: Json) -> None:
        self._url: str = server["url"]
        self._headers = {each["name"]: each["value"] for each in server.get("headers", [])}
        self._numbers = count(1)

    def listed(self, requests: Requests) -> list[Json]:
        if "MCP-Protocol-Version" not in self._headers:
            client = {"name": "dianji", "version": "1"}
            hello = {"protocolVersion": PROTOCOL, "capabilities": {}, "clientInfo": client}
            agreed = _result(self._ask(requests, "initialize", hello))["protocolVersion"]
            self._headers["MCP-Protocol-Version"] = agreed
            done = {"jsonrpc": "2.0", "method": "notifications/initialized"}
            with requests.post(self._url, self._headers, done) as response:
                response.read()
        return list(_result(self._ask(requests, "tools/list", {}))["tools"])

    def call(self, requests: Requests, name: str, arguments: Json) -> tuple[str, bool]:
        """What the model is to read, and whether the call went well."""
        answer = self._ask(requests, "tools/call", {"name": name, "arguments": arguments})
        if "error" in answer:
            return answer["error"]["message"], False
        result = answer["result"]
        text = "\n".join(part["text"] for part in result["content"] if part["type"] == "text")
        return text, not (result.get("isError") or text.startswith('{"refused"'))

    def _ask(self, requests: Requests, method: str, params: Json) -> Json:
        number = next(self._numbers)
        body = {"jsonrpc": "2.0", "id": number, "method": method, "params": params}
        with requests.post(self._url, self._headers, body) as response:
            if response.status == 413:
                return {"error": {"message": "This call is too large. Make several smaller ones."}}
            if response.status != 200:
                raise Failure(f"Dianji's tools answered with the status {response.status}.")
            answer = next((each for each in documents(response) if each.get("id") == number), None)
        if answer is None:
            raise Failure("Dianji's tools gave no answer.")
        return answer


def _result(answer: Json) -> Json:
    if "error" in answer:
        raise Failure(f"Dianji's tools answered: {answer['error']['message']}")
    return dict(answer["result"])
